#pragma once

#include "core/findings/findings.h"

namespace pragmascope {

/// Names a cure's change: "WAL", "readers mmap off".
std::string labelOf(const Finding::Cure& cure);

/// Builds an experiment that compares the cell with and without the cure, up to a verdict. Throws InputError.
Experiment experimentThatTests(const Result& result, const Finding::Cure& cure);

} // namespace pragmascope
