#pragma once

#include "core/findings/findings.h"

namespace pragmascope {

/// What stands in the way of comparing a cell with its baseline: `noisy` and `durability-differs`.
std::vector<Finding> findingsOfComparison(const Result& result, const CellResult& cell);

} // namespace pragmascope
