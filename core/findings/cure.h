#pragma once

#include "core/findings/findings.h"

namespace pragmascope {

/// Tells the reader what the cure changes: "use WAL".
std::string instructionFor(const Finding::Cure& cure);

/// Builds an experiment that compares the cell with and without the cure, up to a verdict. Throws InputError.
Experiment experimentThatTests(const Result& result, const Finding::Cure& cure);

} // namespace pragmascope
