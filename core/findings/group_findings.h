#pragma once

#include "core/findings/findings.h"

namespace pragmascope {

/// The findings that are about one group. It is not idle, and `figures` are its figures in the cell.
std::vector<Finding> findingsOfGroup(const Result& result, const CellResult& cell, std::size_t group,
                                     const GroupFigures& figures);

} // namespace pragmascope
