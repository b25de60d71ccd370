#pragma once

// The charts that give each cell a row.

#include "core/summaries/side_by_side.h"
#include "ui/cell_charts/drawing.h"

namespace pragmascope {

/// From zero, with each one's interval, figure and any published one.
Drawing drawBars(const Result& result, const Metric& metric);
/// Each cell against its baseline.
Drawing drawRatios(const Result& result, const Metric& metric);
/// A dot for each round of a cell.
Drawing drawRounds(const Result& result, const Metric& metric);
/// Each cell against its published figure.
Drawing drawPublished(const Result& result, const Metric& metric);
/// A bar of A over one of B. `metric` is that of some of the rows.
Drawing drawSideBySide(const SideBySide& sides, const std::string& metric);

} // namespace pragmascope
