#pragma once

#include "app/application.h"
#include "app/commands.h"
#include "core/result/requirement.h"

namespace pragmascope {

constexpr std::string_view standardOutput = "-";

/// Throws InputError for a path that is not writable, is given twice, or is among `inputs`. Empty paths are skipped.
void checkDestinations(const std::vector<std::string>& paths, const std::vector<std::string>& inputs);
/// Returns `inputs` with every file added that the experiment's data comes from.
std::vector<std::string> withDataFiles(std::vector<std::string> inputs, const Experiment& experiment);
/// Replaces the file whole or not at all, or prints to standard output for "-". Throws std::runtime_error.
void writeTo(const std::string& path, const std::string& content);

/// Charts and reports need fonts, and so an application with graphics. Other outputs do not.
Graphics graphicsFor(const OutputArguments& arguments);

/// Turns a result into what the flags ask for: files, a report on standard output, and an exit code.
class Outputs {
public:
    /// Throws InputError for an impossible output, before a long run is spent on it. `plan` need have no figures yet.
    Outputs(OutputArguments arguments, const Result& plan, const std::vector<std::string>& inputs);

    /// Writes each file, and prints the report unless a file goes to standard output. An output that fails is reported
    /// and does not stop the others. Returns Failed if any output failed, and else RequirementNotMet or Done.
    /// `reference` names the result to a later command, and is empty if the result was not saved.
    ExitCode write(const Result& result, const std::string& reference) const;

private:
    /// Returns the result with the chart choices of the flags.
    Result charted(Result result) const;
    std::string chartOf(const Result& result) const;

    OutputArguments arguments_;
    std::vector<Requirement> requirements_;
};

} // namespace pragmascope
