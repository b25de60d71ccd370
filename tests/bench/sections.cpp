#include "tests/bench/sections.h"

#include "core/experiment/presets.h"

namespace pragmascope::bench {

std::vector<std::string> Effort::overrides() const {
    if (quick) {
        return {"dataset.scale=0.1", "run.duration=500ms", "run.warmup=0"};
    }
    return {};
}

Experiment Effort::headline(const std::vector<std::string>& ownOverrides) const {
    Experiment experiment = allPresets().front().read();
    for (const std::vector<std::string>& assignments : {overrides(), ownOverrides}) {
        for (const std::string& assignment : assignments) {
            applyOverride(experiment, assignment);
        }
    }
    return experiment;
}

TrialSpec firstTrialOf(const Experiment& experiment) {
    return trialOf(experiment, cellsOf(experiment).front().settings);
}

} // namespace pragmascope::bench
