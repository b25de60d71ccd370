#pragma once

#include "core/findings/findings.h"

namespace pragmascope {

/// Explains a watch that has seen something. docs/watching.md has the thresholds.
std::vector<Finding> findingsOfWatch(const Result& result);

} // namespace pragmascope
