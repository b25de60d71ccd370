#pragma once

// These charts compare a result's cells with each other.

#include "core/support/enum_table.h"
#include "ui/cell_charts/drawing.h"

namespace pragmascope {

enum class CellChart { Bars, Ratios, Rounds, Sweep, HeatMap, Distribution, Published };
inline constexpr std::array allCellCharts = enumValues<CellChart>();

/// Returns the chart's id on the command line, such as "heat-map".
std::string_view idOf(CellChart chart);
/// Returns the chart's name in the window, such as "Heat map".
QString nameOf(CellChart chart);

/// Lists the metrics that the chart can show, the experiment's headline first. An unsuitable experiment has none.
std::vector<Metric> metricsOf(const Result& result, CellChart chart);

/// Names the metric in that chart's list: "Read p99", or for a distribution "Read latency".
QString captionOf(const Result& result, CellChart chart, const Metric& metric);

/// `metric` is one of `metricsOf`.
Drawing drawingOf(const Result& result, CellChart chart, const Metric& metric);

} // namespace pragmascope
