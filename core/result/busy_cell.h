#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// Where live play and tuning begin: the first cell in which no group is idle, or else the first.
Cell firstBusyCellOf(const Experiment& experiment);

} // namespace pragmascope
