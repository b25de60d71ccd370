#pragma once

#include "core/findings/findings.h"

namespace pragmascope {

/// "WAL", "readers mmap off".
std::string labelOf(const Finding::Cure& cure);

/// The cure's cell as it was, against the same with the cure, for rounds enough for a verdict. Throws InputError.
Experiment experimentThatTests(const Result& result, const Finding::Cure& cure);

} // namespace pragmascope
