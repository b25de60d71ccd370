#pragma once

#include "core/experiment_files/experiment_reader.h"

namespace pragmascope::test {

/// Each is written as for --set.
using Overrides = std::vector<std::string>;

inline Experiment overridden(Experiment experiment, const Overrides& overrides) {
    for (const std::string& assignment : overrides) {
        applyOverride(experiment, assignment);
    }
    experiment.validate();
    return experiment;
}

/// One cell: two readers and a paced writer in WAL mode, on a thousand posts, for a tenth of a second.
inline Experiment smallExperiment(const Overrides& overrides = {}) {
    constexpr std::string_view toml = R"(
        dataset = { name = "chirp", scale = 0.001 }
        run = { duration = "100ms", warmup = 0 }
        pragmas = { journal_mode = "wal", synchronous = "off", busy_timeout = 5000 }
        groups.readers = { threads = 2, do = "point" }
        groups.writer = { do = "post", rate = 100 }
    )";
    return overridden(readExperiment(toml, "small"), overrides);
}

inline Key keyNamed(std::string_view text) {
    return Key::parse(text, std::vector<std::string>{"readers", "writer"});
}

inline Metric metricNamed(std::string_view text) {
    return Metric::parse(text, std::vector<std::string>{"readers", "writer"});
}

} // namespace pragmascope::test
