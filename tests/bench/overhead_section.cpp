// What a whole run of the real program costs beyond the work that it was asked for.

#include "core/datasets/scratch_folder.h"
#include "core/experiment_files/presets.h"
#include "core/support/format.h"
#include "tests/bench/sections.h"
#include "tests/support/folders.h"

#include <QCoreApplication>
#include <QProcess>

namespace pragmascope::bench {
namespace {

struct Cost {
    double wallSeconds = 0;
    double secondsOutside = 0; ///< Of warm-up and measurement.
    double peakBytes = 0;      ///< Of the program in front. The runner's is mostly SQLite's cache and map.
    double resultBytes = 0;
};

Cost costOfHeadline(const Effort& effort, const std::vector<std::string>& overrides) {
    const ScratchFolder scratch(cacheFolder());
    const std::filesystem::path json = scratch.path() / "result.json";
    QStringList arguments{"run", QString::fromUtf8(allPresets().front().name), "--json", json.c_str()};
    for (const std::vector<std::string>& assignments : {effort.overrides(), overrides}) {
        for (const std::string& assignment : assignments) {
            arguments << "--set" << assignment.c_str();
        }
    }
    Cost cost;
    QProcess process;
    const TimePoint began = Clock::now();
    process.start(QCoreApplication::applicationDirPath() + "/pragmascope", arguments);
    while (!process.waitForFinished(50) && process.state() != QProcess::NotRunning) {
        cost.peakBytes =
            std::max(cost.peakBytes, static_cast<double>(peakResidentBytesOf(process.processId()).value_or(0)));
    }
    cost.secondsOutside = cost.wallSeconds = toSeconds(Clock::now() - began);
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        throw std::runtime_error("pragmascope failed. " + process.readAllStandardError().toStdString());
    }
    const Experiment experiment = effort.headline(overrides);
    for (const Cell& cell : cellsOf(experiment)) {
        const TrialSpec trial = trialOf(experiment, cell.settings);
        cost.secondsOutside -= toSeconds(trial.warmup + trial.duration.value());
    }
    cost.resultBytes = static_cast<double>(sizeOf(json));
    return cost;
}

Cost costOfOneCell(const Effort& effort, const std::string& assignment) {
    return costOfHeadline(effort, {"pragmas.journal_mode=wal", "groups.writer.rate=100", assignment});
}

void addGrowth(Report& report, const std::string& title, double small, double large, double most, Unit unit) {
    const auto text = [unit](double value) {
        return unit == Unit::Bytes ? formatBytes(std::llround(value)) : formatDuration(fromSeconds(value));
    };
    report.add({title, Unit::Ratio, {large / small}, Target{Bound::AtMost, most}, text(small) + " to " + text(large)});
}

} // namespace

void measureOverhead(const Effort& effort, Report& report) {
    std::vector<double> shares;
    Cost cost;
    for (int repeat = 0; repeat < effort.repeats(3); ++repeat) {
        cost = costOfHeadline(effort, {});
        shares.push_back(cost.secondsOutside / cost.wallSeconds);
    }
    report.add({"Headline's time outside its trials", Unit::Share, medianOf(shares), Target{Bound::AtMost, 0.15},
                "median of " + std::to_string(shares.size()) + "; the last took " +
                    formatDuration(fromSeconds(cost.wallSeconds))});
}

void measureScaling(const Effort& effort, Report& report) {
    const Cost brief = costOfOneCell(effort, effort.quick ? "run.duration=200ms" : "run.duration=5s");
    const Cost lengthy = costOfOneCell(effort, effort.quick ? "run.duration=2s" : "run.duration=50s");
    addGrowth(report, "10× as long: time outside the trial", brief.secondsOutside, lengthy.secondsOutside, 2,
              Unit::Seconds);
    addGrowth(report, "  the program's memory", brief.peakBytes, lengthy.peakBytes, 1.2, Unit::Bytes);
    addGrowth(report, "  the result's size", brief.resultBytes, lengthy.resultBytes, 10, Unit::Bytes);

    // An empty cache on the same disk, so that both datasets are built. Sorting for an index grows as n log n.
    const ScratchFolder empty(cacheFolder());
    const test::Variable cache("XDG_CACHE_HOME", empty.path());
    const Cost small = costOfOneCell(effort, effort.quick ? "dataset.scale=0.01" : "dataset.scale=0.1");
    const Cost large = costOfOneCell(effort, effort.quick ? "dataset.scale=0.1" : "dataset.scale=1");
    addGrowth(report, "10× as large: building and copying", small.secondsOutside, large.secondsOutside, 13,
              Unit::Seconds);
    addGrowth(report, "  the program's memory", small.peakBytes, large.peakBytes, 1.2, Unit::Bytes);
}

} // namespace pragmascope::bench
