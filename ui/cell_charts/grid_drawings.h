#pragma once

// These charts have a setting or a percentile along the bottom.

#include "ui/cell_charts/drawing.h"

namespace pragmascope {

/// Lists the experiment's axes that have several values.
std::vector<const Axis*> variedAxesOf(const Experiment& experiment);
/// Returns the numeric axis with the most values, or null if no numeric axis has at least three.
const Axis* sweptAxisOf(const Experiment& experiment);

/// Returns "Read latency" for the metric "Read p99".
QString latencyTitleOf(const Result& result, const Metric& p99);

/// Draws a line over the swept axis for each combination of the other axes.
Drawing drawSweep(const Result& result, const Metric& metric);
/// Draws the last varied axis across, and the combinations of the other axes down.
Drawing drawHeatMap(const Result& result, const Metric& metric);
/// Draws the latency of the metric's group or operation, from the median out to p99.99.
Drawing drawDistribution(const Result& result, const Metric& metric);

} // namespace pragmascope
