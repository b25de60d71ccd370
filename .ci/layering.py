"""Refuses includes that go against the layout in docs/architecture.md."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sources import ROOT, SOURCE_FOLDERS, name_of

# What each layer is built on. It may also use whatever those may use. The longest name that fits a file is its layer.
BUILT_ON: dict[str, tuple[str, ...]] = {
    "core/support": (),
    "core/protocol": ("core/support",),
    # Behind the pipe
    "core/sqlite": ("core/protocol",),
    "core/datasets": ("core/sqlite",),
    "core/probe": ("core/sqlite",),
    "core/runner": ("core/datasets", "core/probe"),
    "core/sandbox": ("core/datasets", "core/probe"),
    "core/engines": ("core/runner",),
    "app/runner_main.cpp": ("core/runner", "core/sandbox"),
    "app/engines_main.cpp": ("core/engines",),
    # In front of it
    "core/experiment": ("core/protocol",),
    "core/result": ("core/experiment",),
    "core/lessons": ("core/result",),
    "core/driver": ("core/lessons",),
    "core/history": ("core/result",),
    "core/advice": ("core/driver",),
    "ui/theme": ("core/advice", "core/history"),
    "ui/widgets": ("ui/theme",),
    "ui/charts": ("ui/widgets",),
    "ui/setup": ("ui/widgets",),
    "ui/editor": ("ui/setup",),
    "ui/report": ("ui/charts",),
    "ui/view": ("ui/report",),
    "ui/run": ("ui/view", "ui/editor"),
    "ui/results": ("ui/view",),
    "ui/diagram": ("ui/charts",),
    "ui/learn": ("ui/widgets",),
    "ui/sandbox": ("ui/diagram", "ui/learn"),
    "ui/data": ("ui/setup",),
    "ui/window": ("ui/run", "ui/results", "ui/sandbox", "ui/data"),
    "app": ("ui/window",),
}


@dataclass(frozen=True)
class Library:
    name: str
    headers: str  # A regular expression for the whole of an include's path.
    layers: tuple[str, ...]
    heavy: bool = False  # So slow to compile that it must not spread through our headers.


def layers_below(layer: str) -> set[str]:
    """Itself included."""
    return {layer}.union(*(layers_below(lower) for lower in BUILT_ON[layer]))


def layers_from(lowest: str) -> tuple[str, ...]:
    return tuple(layer for layer in BUILT_ON if lowest in layers_below(layer))


QT_CHARTS = (
    r"QtCharts/.*|Q(Chart\w*|\w*Series|\w*Axis|\w*Legend\w*|(Bar|Box|Candlestick)Set|PieSlice|PolarChart)"
)

# The first that matches an include decides.
LIBRARIES = (
    Library("SQLite", r"sqlite3(ext)?\.h", layers_from("core/sqlite")),
    Library("nlohmann/json", r"nlohmann/json_fwd\.hpp", ("core/result",)),
    Library(
        "nlohmann/json",
        r"nlohmann/.*",
        ("core/protocol", "core/engines", "core/result", "core/lessons", "core/advice"),
        heavy=True,
    ),
    Library("libpq", r"libpq-fe\.h", ("core/engines",)),
    Library("toml++", r"toml\+\+/.*", ("core/experiment",), heavy=True),
    Library("fmt", r"fmt/.*", layers_from("core/experiment")),
    Library("CLI11", r"CLI/.*", ("app",), heavy=True),
    Library("QCustomPlot", r"qcustomplot\.h", ("ui/charts",), heavy=True),
    Library("Qt Charts", QT_CHARTS, ("ui/charts",)),
    Library("Boost", r"boost/.*", ("core/engines", "core/result"), heavy=True),
    Library("Qt Sql", r"QSql\w+", ("core/history",)),
    Library("Qt", r"Q[A-Zt].*|q[a-z_]+\.h", ("core/history", *layers_from("core/driver"))),
)

QT_UMBRELLA = re.compile(
    r"(Qt\w+/)?Qt(Charts|Concurrent|Core|DBus|Gui|Network|OpenGL|PrintSupport|Sql|Svg|SvgWidgets|Test|Widgets)"
)
INCLUDE = re.compile(r'\s*#\s*include\s*(?P<opening>["<])(?P<path>[^">]+)[">]')


def layer_of(name: str) -> str | None:
    return max((layer for layer in BUILT_ON if f"{name}/".startswith(f"{layer}/")), key=len, default=None)


def is_private_header(name: str) -> bool:
    return name.endswith("_p.h")


def objection_to_own_header(name: str, layer: str, included: str) -> str | None:
    if layer_of(included) not in layers_below(layer):
        return f"{layer} may not use {layer_of(included) or included}"
    if is_private_header(included) and not (
        layer == layer_of(included) and (name.endswith(".cpp") or is_private_header(name))
    ):
        return "a private header is only for the sources and private headers beside it"
    return None


def objection_to_library(name: str, layer: str, included: str) -> str | None:
    library = next((library for library in LIBRARIES if re.fullmatch(library.headers, included)), None)
    if library is None:
        return None
    if layer not in library.layers:
        return f"{library.name} is only for {', '.join(library.layers)}"
    if library.heavy and name.endswith(".h") and not is_private_header(name):
        return f"{library.name} is slow to compile, so keep it out of headers"
    return None


def objection_to(name: str, included: str, *, quoted: bool) -> str | None:
    if QT_UMBRELLA.fullmatch(included):
        return "an umbrella header is slow to compile, so include the classes that are used"
    layer = layer_of(name)
    if layer is None:  # A test, which may include anything.
        return None
    # Any other spelling would slip past the table.
    if ".." in included.split("/") or (quoted and (ROOT / name).parent.joinpath(included).exists()):
        return "spell the path from the top of the project"
    if included.split("/")[0] in SOURCE_FOLDERS:
        return objection_to_own_header(name, layer, included)
    return objection_to_library(name, layer, included)


def problems_in(file: Path) -> Iterator[str]:
    name = name_of(file)
    if layer_of(name) is None and not name.startswith("tests/"):
        yield f"{name}: its folder has no place among the layers; give it one in .ci/layering.py"
        return
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
        include = INCLUDE.match(line)
        if include and (objection := objection_to(name, include["path"], quoted=include["opening"] == '"')):
            yield f"{name}:{number}: {include['path']}: {objection}"


def check(files: list[Path]) -> bool:
    problems = [problem for file in files for problem in problems_in(file)]
    for problem in problems:
        print(problem)
    return not problems
