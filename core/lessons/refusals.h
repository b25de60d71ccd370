#pragma once

// Explains from the locks why a connection cannot go on: who holds which lock, and what would work.

#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

/// Explains a step that ended with an error.
std::string explainRefusal(const Moment& moment);
/// Explains a step that is waiting for a lock.
std::string explainWait(const Moment& moment);
/// Explains a checkpoint that did less than its mode asks. The text is empty if no connection is in its way.
std::string explainShortCheckpoint(const Moment& moment);

} // namespace pragmascope::sandbox
