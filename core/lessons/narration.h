#pragma once

// A moment of the sandbox in words. The window, the slides and the terminal all use these.

#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

/// Two or three words: "B writes".
std::string labelOf(const Moment& moment);
/// What happened and why, in a few sentences, from nothing but the outcome and the states.
std::string narrate(const Moment& moment);
/// It ended with an error.
bool isRefusal(const Moment& moment);

} // namespace pragmascope::sandbox
