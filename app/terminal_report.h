#pragma once

#include "core/summaries/side_by_side.h"

namespace pragmascope {

/// Returns the answer, tables and findings, styled for standard output. The text is empty if nothing was measured.
std::string terminalReport(const Result& result);
std::string terminalReport(const SideBySide& sides);

} // namespace pragmascope
