#pragma once

#include "app/application.h"
#include "app/commands.h"
#include "core/result/requirement.h"
#include "ui/figures/figure.h"

namespace pragmascope {

constexpr std::string_view standardOutput = "-";

/// Throws InputError for a path that could not be written, is given twice, or is one of `inputs`. Empty ones are
/// passed.
void checkDestinations(const std::vector<std::string>& paths, const std::vector<std::string>& inputs);
/// `inputs`, and every file that the experiment's data comes from.
std::vector<std::string> withDataFiles(std::vector<std::string> inputs, const Experiment& experiment);
/// Whole or not at all. Throws std::runtime_error.
void writeTo(const std::string& path, const std::string& content);

Graphics graphicsFor(const OutputArguments& arguments);

/// What is to be made of a result: files, a report on standard output, and an exit code.
class Outputs {
public:
    /// Throws InputError for what could not be done, before a long run is spent on it. `plan` need have no figures yet.
    Outputs(OutputArguments arguments, const Result& plan, const std::vector<std::string>& inputs);

    /// Writes each file, and prints the report unless standard output is one of them. An output that fails is reported
    /// and costs none of the others. Gives Failed if any did, else RequirementNotMet or Done.
    ExitCode write(const Result& result) const;

private:
    std::string chartOf(const Result& result) const;

    OutputArguments arguments_;
    Figure figure_;
    std::vector<Requirement> requirements_;
};

} // namespace pragmascope
