#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// Live play and tuning begin from the first cell in which no group is idle, or else from the first cell.
Cell firstBusyCellOf(const Experiment& experiment);

} // namespace pragmascope
