#pragma once

// A transcript for a terminal or a script. docs/sandbox.md lists the fields.

#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

/// Who holds what, and what the files hold, on one line.
std::string describeState(const State& state);
/// The outcome's first rows under their columns' names, if they are more than its narration tells.
std::vector<std::vector<std::string>> tableOf(const Outcome& outcome);

/// An entry for each step that was answered.
std::string traceJsonOf(const Transcript& transcript);

} // namespace pragmascope::sandbox
