#pragma once

#include "core/summaries/side_by_side.h"

namespace pragmascope {

/// The answer, the table and the findings, styled for standard output. Empty if nothing was measured.
std::string terminalReport(const Result& result);
std::string terminalReport(const SideBySide& sides);

} // namespace pragmascope
