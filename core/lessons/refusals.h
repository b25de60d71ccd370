#pragma once

// Why a connection cannot go on: who holds what, and what would work. It is all read from the locks.

#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

/// For a step that ended with an error.
std::string explainRefusal(const Moment& moment);
/// For one that is waiting.
std::string explainWait(const Moment& moment);
/// For a checkpoint that did less than its mode asks. Empty if nobody is in its way.
std::string explainShortCheckpoint(const Moment& moment);

} // namespace pragmascope::sandbox
