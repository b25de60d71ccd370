#include "tests/bench/sections.h"

#include "core/experiment_files/presets.h"
#include "tests/bench/waiting.h"

#include <fstream>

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

Result resultOf(Experiment experiment, const std::vector<std::string>& overrides,
                std::optional<UntilSettled> settling) {
    for (const std::string& assignment : overrides) {
        applyOverride(experiment, assignment);
    }
    ExperimentRun run(experiment, {}, settling);
    run.start();
    waitUntilFinished(run);
    return run.result();
}

std::optional<std::int64_t> peakResidentBytesOf(std::int64_t processId) {
    return statusBytesOf(processId, "VmHWM:");
}

std::optional<std::int64_t> statusBytesOf(std::int64_t processId, std::string_view field) {
    std::ifstream status("/proc/" + std::to_string(processId) + "/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(field)) {
            return std::stoll(line.substr(field.size())) * 1024;
        }
    }
    return std::nullopt;
}

} // namespace pragmascope::bench
