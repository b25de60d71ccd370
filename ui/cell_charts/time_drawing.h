#pragma once

#include "ui/cell_charts/drawing.h"

namespace pragmascope {

/// A stacked bar for each group at work in each cell, including the one that is running.
Drawing drawTimeSplit(const Result& result);

} // namespace pragmascope
