#pragma once

// The charts that have a setting or a percentile along the bottom.

#include "ui/cell_charts/drawing.h"

namespace pragmascope {

/// Those with several values.
std::vector<const Axis*> variedAxesOf(const Experiment& experiment);
/// The numeric one with the most values, if it has three.
const Axis* sweptAxisOf(const Experiment& experiment);

/// "Read latency", where `p99` is "Read p99".
QString latencyTitleOf(const Result& result, const Metric& p99);

/// A line over the swept axis for each combination of the others.
Drawing drawSweep(const Result& result, const Metric& metric);
/// The last varied axis across, and the combinations of the others down.
Drawing drawHeatMap(const Result& result, const Metric& metric);
/// The latency of the metric's group or operation, from the median out to p99.99.
Drawing drawDistribution(const Result& result, const Metric& metric);

} // namespace pragmascope
