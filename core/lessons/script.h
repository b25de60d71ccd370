#pragma once

// Sandbox scripts: one step a line. docs/sandbox.md has the format.

#include "core/protocol/sandbox_messages.h"

#include <filesystem>
#include <span>

namespace pragmascope::sandbox {

/// For a lesson too.
constexpr std::size_t largestScript = 1 << 20;
constexpr int mostRepeats = 100'000;

/// Reads the lines of one script, in order.
class StepReader {
public:
    StepReader() = default;
    /// To go on from these.
    explicit StepReader(std::span<const Step> earlier);

    /// Nothing for a blank line or a comment. Throws InputError, which does not name the line.
    std::optional<Step> read(std::string_view line);

private:
    Step readOn(std::string_view name, std::string_view text);
    void note(const Step& step);

    std::vector<std::string> connections_; ///< As each was first spelt.
    bool databaseTouched_ = false;
};

/// The lines of a text file as people save it. Throws InputError past `largestScript`.
std::vector<std::string> linesOf(std::string_view bytes, const std::string& fileName);

/// Throws InputError that names the file and the line.
std::vector<Step> readScript(std::string_view bytes, const std::string& fileName);
std::vector<Step> readScriptFile(const std::filesystem::path& path);

/// What follows the connection's name, or the whole line of a step that has none.
std::string textOf(const Step& step);
/// Reads back as the same step.
std::string lineOf(const Step& step);
std::string scriptOf(std::span<const Step> steps);

/// Its keyword, with hyphens: "power-cut". For plain SQL, "sql".
std::string idOf(Action action);

} // namespace pragmascope::sandbox
