#pragma once

// These charts give each cell a row.

#include "core/summaries/side_by_side.h"
#include "ui/cell_charts/drawing.h"

namespace pragmascope {

/// Draws a bar from zero for each cell, with its interval, its figure and any published figure.
Drawing drawBars(const Result& result, const Metric& metric);
/// Draws each cell's ratio to its baseline.
Drawing drawRatios(const Result& result, const Metric& metric);
/// Draws a dot for each round of each cell.
Drawing drawRounds(const Result& result, const Metric& metric);
/// Draws each cell's ratio to its published figure.
Drawing drawPublished(const Result& result, const Metric& metric);
/// Draws a bar of A over a bar of B, for each row of `sides` that has this metric.
Drawing drawSideBySide(const SideBySide& sides, const std::string& metric);

} // namespace pragmascope
