#pragma once

#include "core/summaries/side_by_side.h"

namespace pragmascope {

/// Returns the answer, tables and findings, styled for standard output. The text is empty if nothing was measured.
/// `reference` names the result in the commands that try a fix. Without one, no command is given.
std::string terminalReport(const Result& result, const std::string& reference);
std::string terminalReport(const SideBySide& sides);

} // namespace pragmascope
