#include "core/support/format.h"
#include "core/tuner/tuner.h"
#include "core/tuner/tuning_run.h"
#include "tests/bench/sections.h"

#include <QEventLoop>

namespace pragmascope::bench {

// The best cell of a noisy grid has had luck too, so the two winners then meet in fresh rounds.
void measureTuner(const Effort& effort, Report& report) {
    const Experiment current = currentSettingsOf(
        effort.headline({"pragmas.journal_mode=delete", "pragmas.synchronous=full", "pragmas.mmap_size=0",
                         "pragmas.cache_size=-2000", "groups.writer.rate=100"}));
    const TuningRequest request{
        current, current.headlineMetric(), {}, Durability::RecentCommits, effort.quick ? 10s : 120s};
    TuningRun run(request, {});
    QEventLoop loop;
    QObject::connect(&run, &TuningRun::finished, &loop, &QEventLoop::quit);
    loop.exec();
    Variant tuned{"Tuned"};
    Tweaks advice;
    for (const MeasuredTweak& each : run.tuning().changes) {
        advice = advice.with(each.change);
        for (const auto& [key, value] : each.change.set) {
            tuned.set.set(key, value);
        }
    }

    const Result grid = resultOf(
        current, {"pragmas.journal_mode=wal,delete", "pragmas.synchronous=normal,full", "pragmas.mmap_size=0,512MiB",
                  "pragmas.cache_size=-2000,-64000", "pragmas.page_size=4096,16384",
                  effort.quick ? "run.duration=20ms" : "run.duration=1s", "run.warmup=250ms", "run.rounds=2"});
    const CellResult& best = *std::ranges::max_element(
        grid.cells, {}, [&](const CellResult& cell) { return grid.valueOf(request.goal, cell); });
    Experiment final = advice.preparing(current);
    final.variants = {{"Grid", {}, best.cell.varied}, tuned};
    final.axes = {{Key::variant(), {"Grid", "Tuned"}}};
    const Result meeting =
        resultOf(final, {"run.duration=1500ms", "run.warmup=250ms", "run.rounds=" + std::to_string(effort.repeats(8))});
    std::vector<double> ratios = roundsOf(meeting, meeting.cells[1], request.goal);
    std::ranges::transform(ratios, roundsOf(meeting, meeting.cells[0], request.goal), ratios.begin(), std::divides());
    report.add({"The tuner ÷ the best of a grid", Unit::Ratio, geometricMeanOf(ratios), Target{Bound::AtLeast, 0.9},
                advice.title() + "; against " + best.cell.label});
    report.add({"  its time",
                Unit::Seconds,
                {toSeconds(run.tuning().elapsed)},
                Target{Bound::AtMost, toSeconds(request.budget)}});
}

} // namespace pragmascope::bench
