#pragma once

// Puts a moment of the sandbox into words, for the window, the slides and the terminal.

#include "core/lessons/transcript.h"

namespace pragmascope::sandbox {

/// Names the moment in two or three words: "B writes".
std::string labelOf(const Moment& moment);
/// Says what happened and why in a few sentences, which are made only from the outcome and the states.
std::string narrate(const Moment& moment);
/// Whether the moment's step ended with an error.
bool isRefusal(const Moment& moment);

} // namespace pragmascope::sandbox
