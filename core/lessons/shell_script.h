#pragma once

// Writes a lesson for the stock sqlite3 shell, whose `.connection` command keeps several connections in one process.
// The shell runs one statement at a time and to its end, so it cannot wait beside another step, leave a SELECT
// unfinished, or crash.

#include "core/lessons/lesson.h"

namespace pragmascope::sandbox {

struct ShellScript {
    std::string fileName; ///< This has only letters, digits and hyphens before its suffix.
    std::string text;
    std::size_t steps = 0; ///< The script has this many of the lesson's steps, which end with a page.
};

/// Returns nothing if the shell cannot repeat the lesson's first page. Only SQL that the sandbox has accepted is
/// written, so the script runs no command of a lesson's author.
std::optional<ShellScript> shellScriptOf(const PlayedLesson& played);

} // namespace pragmascope::sandbox
