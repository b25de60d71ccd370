#pragma once

// Formats a transcript for a terminal, or as JSON for a script. docs/sandbox.md lists the fields.

#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

/// Says on one line what the WAL or the journal holds, and which connection holds which lock.
std::string describeState(const State& state);
/// Returns the outcome's first rows under their column names. The table is empty for fewer than two rows.
std::vector<std::vector<std::string>> tableOf(const Outcome& outcome);

/// The JSON has an entry for each step that was answered.
std::string traceJsonOf(const Transcript& transcript);

} // namespace pragmascope::sandbox
