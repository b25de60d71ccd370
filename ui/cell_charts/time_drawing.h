#pragma once

#include "ui/cell_charts/drawing.h"

namespace pragmascope {

/// Draws where the time went, as a stacked bar for each working group of each cell, including the running cell.
Drawing drawTimeSplit(const Result& result);

} // namespace pragmascope
