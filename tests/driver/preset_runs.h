#pragma once

#include "core/experiment_files/presets.h"
#include "tests/driver/running.h"

namespace pragmascope::test {

/// What makes any preset run in a moment.
inline Overrides tinyScaleOf(const Experiment& experiment) {
    Overrides overrides{"run.duration=40ms", "run.warmup=0", "run.rounds=1"};
    if (datasetOf(experiment, experiment.settings).builtIn()) {
        overrides.emplace_back("dataset.scale=0.0001");
    }
    for (const std::string& group : experiment.groups) {
        if (const Key start = Key::of(Section::Group, "start", group); experiment.settings.has(start)) {
            overrides.push_back(start.text() + "=5ms");
        }
    }
    return overrides;
}

/// Still running if it would not end.
inline Result resultOfPreset(const std::string& name, const Overrides& overrides) {
    ExperimentRun run(overridden(loadExperiment(name), overrides), {});
    run.start();
    std::ignore = ends(run);
    return run.result();
}

/// Empty if the cell has no figures.
inline Tally tallyOf(const Result& result, const std::string& group, std::size_t cell = 0) {
    return result.cells.at(cell).figures(result.groupIndex(group)).value_or(GroupFigures()).tally;
}

/// A situation takes threads meeting in some order, which no machine promises within a given time. So this calls
/// `attempt` with a span that doubles, until the situation has `arisen` in its result or a run has failed.
template <class Attempt, class Condition>
Result onceArisen(std::chrono::milliseconds span, Attempt attempt, Condition arisen) {
    for (;; span *= 2) {
        Result result = attempt(span);
        if (result.status != Status::Completed || arisen(result) || span > 15s) {
            return result;
        }
    }
}

inline std::string timeSetting(const std::string& key, std::chrono::milliseconds time) {
    return key + "=" + std::to_string(time.count()) + "ms";
}

/// The same, where only the trial's duration needs to grow.
template <class Condition>
Result onceArisen(const std::string& preset, const Overrides& overrides, Condition arisen) {
    const auto attempt = [&](std::chrono::milliseconds span) {
        Overrides all = overrides;
        all.insert(all.end(), {"run.warmup=0", timeSetting("run.duration", span)});
        return resultOfPreset(preset, all);
    };
    return onceArisen(300ms, attempt, arisen);
}

} // namespace pragmascope::test
