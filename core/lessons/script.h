#pragma once

// Reads and writes sandbox scripts, which have one step a line. docs/sandbox.md has the format.

#include "core/protocol/sandbox_messages.h"

#include <filesystem>
#include <span>

namespace pragmascope::sandbox {

/// This limit is in bytes, and holds for a lesson too.
constexpr std::size_t largestScript = 1 << 20;
constexpr int mostRepeats = 100'000;

/// Reads the lines of one script, in order.
class StepReader {
public:
    StepReader() = default;
    /// Continues a script that began with the `earlier` steps.
    explicit StepReader(std::span<const Step> earlier);

    /// Returns nothing for a blank line or a comment. Throws InputError, which does not name the line.
    std::optional<Step> read(std::string_view line);

private:
    Step readOn(std::string_view name, std::string_view text);
    void note(const Step& step);

    std::vector<std::string> connections_; ///< Each name is kept as it was first spelt.
    bool databaseTouched_ = false;
};

/// Decodes a text file and splits it into lines. Throws InputError past `largestScript`.
std::vector<std::string> linesOf(std::string_view bytes, const std::string& fileName);

/// Throws InputError that names the file and the line.
std::vector<Step> readScript(std::string_view bytes, const std::string& fileName);
std::vector<Step> readScriptFile(const std::filesystem::path& path);

/// Returns what follows the connection's name on a step's line, or the whole line if the step has no connection.
std::string textOf(const Step& step);
/// Returns a line that StepReader reads back as the same step.
std::string lineOf(const Step& step);
std::string scriptOf(std::span<const Step> steps);

/// Returns the action's keyword with hyphens, such as "power-cut". Plain SQL gives "sql".
std::string idOf(Action action);

} // namespace pragmascope::sandbox
