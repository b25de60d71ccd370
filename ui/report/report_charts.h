#pragma once

// These functions turn drawings into the charts that a report holds. Sizes are in pixels.

#include "ui/cell_charts/drawing.h"
#include "ui/report/report.h"

namespace pragmascope {

constexpr int chartWidth = 860;
constexpr int tallestChart = 1100;

int heightFor(const Drawing& drawing);

/// Draws bars in block characters. The drawing must have bars, here and in `chartOf`.
Report::TextChart textChartOf(const Drawing& bars);
/// Draws two overlaid results for HTML or PDF. Call this on the GUI thread.
Report::Chart chartOf(const Timeline& both, ReportFormat format);

/// Draws the bars for HTML or PDF, without their title. A widget draws them, so call this on the GUI thread.
Report::Chart chartOf(const Drawing& bars, ReportFormat format);

} // namespace pragmascope
