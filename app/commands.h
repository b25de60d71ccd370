#pragma once

// The subcommands, each in a file of its own. They throw InputError on bad input.

#include "core/experiment/experiment.h"

namespace pragmascope {

/// Scripts depend on these.
enum class ExitCode { Done = 0, Failed = 1, BadInput = 2, Interrupted = 130 };

/// A preset's name or a path, and the flags that change it.
struct ExperimentArguments {
    std::string source;
    std::optional<std::string> profile;
    std::vector<std::string> overrides;

    Experiment load() const;
    /// Every file that the experiment was read from, or will read.
    std::vector<std::string> inputsOf(const Experiment& experiment) const;
};

/// An empty path is not written, and "-" is standard output.
struct OutputArguments {
    std::string json;
    std::string cellsCsv;
    std::string samplesCsv;
    std::string chart;
    double chartScale = 2;
};

struct RunArguments {
    ExperimentArguments experiment;
    std::string workFolder;
    OutputArguments outputs;
    bool window = false;
};

ExitCode listCommand();
ExitCode checkCommand(const ExperimentArguments& arguments);
ExitCode runCommand(const RunArguments& arguments);
/// `file` may be empty.
ExitCode windowCommand(const std::string& file);

} // namespace pragmascope
