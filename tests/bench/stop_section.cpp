#include "core/datasets/scratch_folder.h"
#include "core/driver/experiment_run.h"
#include "tests/bench/sections.h"
#include "tests/bench/waiting.h"
#include "tests/support/folders.h"

#include <algorithm>
#include <functional>

namespace pragmascope::bench {
namespace {

/// Waits for the moment to stop. `position` differs with each attempt, and lies between 0 and 1.
using Approach = std::function<void(const Run& run, double position)>;

/// While it lives, runners find no dataset cached, and whatever they build is thrown away.
class EmptyCache {
    ScratchFolder scratch_{cacheFolder()};
    test::Variable variable_{"XDG_CACHE_HOME", scratch_.path()};
};

Figure worstStop(const std::string& title, const Experiment& experiment, int attempts, const Approach& approach) {
    Duration worst{};
    for (int attempt = 0; attempt < attempts; ++attempt) {
        ExperimentRun run(experiment, {});
        run.start();
        approach(run, (attempt + 0.5) / attempts);
        const TimePoint asked = Clock::now();
        run.stop();
        waitUntilFinished(run);
        worst = std::max(worst, Clock::now() - asked);
    }
    return {
        title, Unit::Seconds, {toSeconds(worst)}, Target{Bound::AtMost, 0.5}, "worst of " + std::to_string(attempts)};
}

// Lets the run go on for a while after a group has first counted something.
Approach afterFirst(const std::string& goal, const std::string& group, std::int64_t Tally::* count) {
    return [=](const Run& run, double position) {
        waitUntil(run, goal, [&] {
            const std::vector<TrialRecord>& trials = run.result().cells.front().trials;
            return !trials.empty() && trials.back().tallies.at(run.result().groupIndex(group)).*count > 0;
        });
        waitFor(fromSeconds(3 * position));
    };
}

void partWayThroughTheBuild(const Run& run, double position) {
    waitUntil(run, "the chosen point of the build", [&] {
        const RunProgress progress = run.progress();
        return progress.activity.starts_with("Building") && progress.fraction >= position;
    });
}

} // namespace

void measureStop(const Effort& effort, Report& report) {
    const auto writingFlatOut = [&](const std::string& journalMode) {
        return effort.headline(
            {"pragmas.journal_mode=" + journalMode, "groups.writer.rate=max", "run.warmup=0", "run.duration=60s"});
    };
    const int attempts = effort.repeats(5);
    report.add(worstStop("Stop, readers in the busy handler", writingFlatOut("delete"), attempts,
                         afterFirst("a reader's busy wait", "readers", &Tally::busyWaits)));
    report.add(worstStop("Stop, WAL writer flat out", writingFlatOut("wal"), attempts,
                         afterFirst("a write", "writer", &Tally::successes)));
    const EmptyCache emptyCache;
    report.add(worstStop("Stop, building the dataset", effort.headline(), attempts, partWayThroughTheBuild));
}

} // namespace pragmascope::bench
