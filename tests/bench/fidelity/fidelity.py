"""Sets Pragmascope's predictions beside what real applications do. `./dev bench fidelity` runs this.

For each application: record it, make a workload, tune, paste the advice, and serve the same load again.
docs/performance.md has the method.
"""

import argparse
import itertools
import json
import math
import os
import signal
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from applications import BUILD, HERE, Application, Django, Node, Rails, Served

PROGRAM = str(BUILD / "bin" / "pragmascope")
INDEX = "CREATE INDEX items_shop ON items(shop_id)"
# Student's t for a 95% interval, by the number of pairs.
T_VALUES = {2: 12.71, 4: 3.18, 8: 2.36, 16: 2.13}


@dataclass(frozen=True)
class Effort:
    seconds: int
    rounds: int
    pairs: int


@dataclass(frozen=True)
class Setting:
    """A change that is made by hand, both in the application and in the experiment."""

    title: str
    sql: str = ""
    immediate: bool = False
    overrides: tuple[str, ...] = ()


WAL = ("pragmas.journal_mode=wal",)
IMMEDIATE = (*WAL, "group_defaults.begin=immediate")
SETTINGS = (
    Setting("As it is"),
    Setting("WAL", "PRAGMA journal_mode = wal", overrides=WAL),
    Setting("WAL, IMMEDIATE", "PRAGMA journal_mode = wal", True, IMMEDIATE),
    Setting("The index alone", INDEX, overrides=(f"dataset.setup={INDEX}",)),
    Setting("WAL, IMMEDIATE, the index", f"PRAGMA journal_mode = wal; {INDEX}", True,
            (*IMMEDIATE, f"dataset.setup={INDEX}")),
)


def pragmascope(*arguments: str | Path, allowed: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False)
    if done.returncode not in allowed:
        raise RuntimeError(f"pragmascope {arguments[0]} failed: {done.stderr}")
    return done.stdout


def median_of(rounds: list[Served]) -> Served:
    return Served(statistics.median(each.rate for each in rounds), statistics.mean(each.failed_share for each in rounds))


def interval_of(ratios: list[float]) -> tuple[float, float, float]:
    logarithms = [math.log(ratio) for ratio in ratios]
    middle = statistics.mean(logarithms)
    margin = T_VALUES[len(ratios)] * statistics.stdev(logarithms) / math.sqrt(len(ratios))
    return math.exp(middle), math.exp(middle - margin), math.exp(middle + margin)


def processor_seconds_of(process: int) -> float:
    children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    own = int(Path(f"/proc/{process}/schedstat").read_text().split()[0]) / 1e9
    return own + sum(processor_seconds_of(int(child)) for child in children)


class Check:
    """Takes one application through the whole path, and prints a line for each target."""

    def __init__(self, kind: type[Application], folder: Path, database: Path, effort: Effort) -> None:
        self.kind, self.folder, self.database, self.effort = kind, folder, database, effort
        self.copies = itertools.count()
        self.experiment = folder / "app.toml"
        self.all_met = True

    def fresh(self) -> Application:
        return self.kind(self.folder / f"copy-{next(self.copies)}", self.database)

    def judge(self, title: str, figure: str, verdict: str) -> None:
        self.all_met = self.all_met and verdict != "MISSED"
        print(f"  {title:<48}{figure:<34}{verdict}", flush=True)

    def require(self, title: str, figure: str, holds: bool) -> None:
        self.judge(title, figure, "met" if holds else "MISSED")

    def judge_cost(self, title: str, ratios: list[float], most: float) -> None:
        middle, low, high = interval_of(ratios)
        verdict = "met" if low >= 1 - most else "MISSED" if high < 1 - most else "unsure"
        self.judge(title, f"{middle:.3f} ({low:.3f} to {high:.3f})", verdict)

    def record(self) -> None:
        application = self.fresh()
        application.allow_recording()
        recording = self.folder / "app.rec"
        with application.serving([PROGRAM, "record", "--output", str(recording), "--"]):
            application.load(2 * self.effort.seconds)
        self.experiment.write_text(pragmascope("init", application.database, "--queries", recording))

    def real(self, application: Application) -> Served:
        with application.serving():
            application.load(2)
            return application.load(self.effort.seconds)

    def predicted(self, overrides: tuple[str, ...]) -> Served:
        settings = [word for each in (f"run.duration={self.effort.seconds}s", *overrides) for word in ("--set", each)]
        result = json.loads(pragmascope("run", self.experiment, *settings, "--no-history", "--json", "-"))
        figures = result["cells"][0]["groups"]["app"]
        return Served(figures["ops_per_s"], figures["failed"] / max(figures["failed"] + figures["ops"], 1))

    def changed_by_hand(self, setting: Setting) -> Application:
        application = self.fresh()
        application.execute(setting.sql)
        if setting.immediate:
            application.variables["SHOP_IMMEDIATE"] = "1"
        return application

    def advised(self, advice: dict[str, Any]) -> Application:
        application = self.fresh()
        migrations = advice["migrations"]
        application.paste(advice["snippets"].get(application.stack, ""),
                          migrations.get(application.stack, migrations.get("sql", "")))
        return application

    def overrides_of(self, advice: dict[str, Any]) -> tuple[str, ...]:
        overrides = [f'{key}="{value}"' if key == "dataset.setup" else f"{key}={value}"
                     for key, value in advice["changes"].items()]
        if "Keep connections open" in advice["snippets"].get(self.kind.stack, ""):
            overrides.append("groups.app.connection=own")
        return tuple(overrides)

    def compare(self, advice: dict[str, Any]) -> None:
        titles = [*(each.title for each in SETTINGS), "The advice, as pasted"]
        real: list[list[Served]] = [[] for _ in titles]
        predicted: list[list[Served]] = [[] for _ in titles]
        for _ in range(self.effort.rounds):
            for index, setting in enumerate([*SETTINGS, None]):
                real[index].append(self.real(self.changed_by_hand(setting) if setting else self.advised(advice)))
                predicted[index].append(self.predicted(setting.overrides if setting else self.overrides_of(advice)))
        rows = [(median_of(ours), median_of(theirs)) for ours, theirs in zip(predicted, real)]
        print(f"  {'':<28}{'predicted/s':>12}{'real/s':>10}{'predicted failed':>18}{'real failed':>13}")
        for title, (ours, theirs) in zip(titles, rows):
            print(f"  {title:<28}{ours.rate:>12,.0f}{theirs.rate:>10,.0f}{ours.failed_share:>18.1%}"
                  f"{theirs.failed_share:>13.1%}")
        self.judge_rows(rows)

    def judge_rows(self, rows: list[tuple[Served, Served]]) -> None:
        (ours_before, before), (ours_after, after) = rows[0], rows[-1]
        self.require("The advice ends the errors, and costs nothing",
                     f"{after.failed_share:.2%} fail, × {after.rate / before.rate:.2f}",
                     after.failed_share == 0 and after.rate >= before.rate)
        factors = [ours.failed_share / theirs.failed_share for ours, theirs in rows if theirs.failed_share > 0]
        self.require("Predicted ÷ real errors, within a factor of 2", f"{min(factors):.2f} to {max(factors):.2f}",
                     min(factors) >= 0.5 and max(factors) <= 2)
        gains = ours_after.rate / ours_before.rate, after.rate / before.rate
        self.require("The gain in throughput, within 25%", f"× {gains[0]:.2f} against × {gains[1]:.2f}",
                     abs(gains[0] / gains[1] - 1) <= 0.25)
        # Rates that are closer than identical runs differ have no order.
        pairs = [(a, b) for a, b in itertools.permutations(rows, 2) if a[1].rate > 1.15 * b[1].rate]
        right = sum(a[0].rate > b[0].rate for a, b in pairs)
        self.require("Settings rank in the real order", f"{right} of {len(pairs)} pairs", right == len(pairs))

    def measure_recording(self, advice: dict[str, Any]) -> None:
        plain, recorded = self.advised(advice), self.advised(advice)
        recorded.allow_recording()
        ratios = []
        # A recording that had reached its limit would cost nothing, so each lasts for only two pairs.
        for _ in range(self.effort.pairs // 2):
            with plain.serving(), recorded.serving([PROGRAM, "record", "--output", str(self.folder / "cost.rec"), "--"]):
                rates = [each.load(2).rate for each in (plain, recorded, plain, recorded, recorded, plain)][2:]
            ratios += [rates[1] / rates[0], rates[2] / rates[3]]
        self.judge_cost("Recorded ÷ plain, at least 0.95", ratios, 0.05)

    def measure_watching(self, advice: dict[str, Any]) -> None:
        application = self.advised(advice)
        ratios, shares = [], []

        def watched() -> float:
            watch = subprocess.Popen([PROGRAM, "watch", application.database, "--no-history"], stdout=subprocess.DEVNULL,
                                     stderr=subprocess.PIPE)
            assert watch.stderr
            watch.stderr.readline()
            application.load(1)
            before = processor_seconds_of(watch.pid)
            rate = application.load(2).rate
            shares.append((processor_seconds_of(watch.pid) - before) / 2)
            watch.send_signal(signal.SIGINT)
            watch.communicate()
            return rate

        with application.serving():
            application.load(2)
            for _ in range(self.effort.pairs // 2):
                ratios.append(watched() / application.load(2).rate)
                ratios.append(1 / application.load(2).rate * watched())
        self.judge_cost("Watched ÷ plain, at least 0.99", ratios, 0.01)
        self.require("The watch's share of a core, at most 3%", f"{statistics.median(shares):.1%}",
                     statistics.median(shares) <= 0.03)

    def run(self, parts: list[str]) -> bool:
        print(f"\n{self.kind.title}", flush=True)
        self.record()
        advice = json.loads(pragmascope("tune", self.experiment, "--for", self.kind.stack, "--budget", "1m",
                                        "--no-history", "--json", "-", allowed=(0, 3)))
        print(f"  Advice: {'; '.join(self.overrides_of(advice))}", flush=True)
        if "predictions" in parts:
            self.compare(advice)
        if "costs" in parts:
            self.measure_recording(advice)
            self.measure_watching(advice)
        return self.all_met


def main() -> int:
    kinds = {kind.source: kind for kind in (Django, Rails, Node)}
    parser = argparse.ArgumentParser(prog="./dev bench fidelity", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only show that the benchmark works")
    parser.add_argument("--only", choices=list(kinds), action="append", help="one application; repeat as needed")
    parser.add_argument("--part", choices=["predictions", "costs"], action="append")
    arguments = parser.parse_args()
    effort = Effort(3, 1, 2) if arguments.quick else Effort(3, 3, 8)
    all_met = True
    with tempfile.TemporaryDirectory(dir=BUILD) as name:
        os.environ["XDG_CACHE_HOME"] = name
        database = Path(name) / "shop.db"
        with closing(sqlite3.connect(database)) as connection:
            connection.executescript((HERE / "shop.sql").read_text())
        for source in arguments.only or kinds:
            check = Check(kinds[source], Path(name) / source, database, effort)
            all_met = check.run(arguments.part or ["predictions", "costs"]) and all_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
