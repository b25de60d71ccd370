#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// The answer, the table and the findings, styled for standard output. Empty if nothing was measured.
std::string terminalReport(const Result& result);

} // namespace pragmascope
