#pragma once

// Charts as a report holds them. Sizes are in pixels.

#include "ui/cell_charts/drawing.h"
#include "ui/report/report.h"

namespace pragmascope {

constexpr int chartWidth = 860;
constexpr int tallestChart = 1100;

int heightFor(const Drawing& drawing);

/// Both take a drawing that has bars.
Report::TextChart textChartOf(const Drawing& bars);
/// For HTML or PDF, without its title. It draws with a widget, so it belongs on the GUI thread.
Report::Chart chartOf(const Drawing& bars, ReportFormat format);

} // namespace pragmascope
