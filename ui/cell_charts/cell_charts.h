#pragma once

// The ways of setting a result's cells against each other.

#include "core/support/enum_table.h"
#include "ui/cell_charts/drawing.h"

namespace pragmascope {

enum class CellChart { Bars, Ratios, Rounds, Sweep, HeatMap, Distribution, Published };
inline constexpr std::array allCellCharts = enumValues<CellChart>();

/// On the command line: "heat-map".
std::string_view idOf(CellChart chart);
/// In a list: "Heat map".
QString nameOf(CellChart chart);

/// What the chart can show, with what the experiment points at first. Empty if the experiment has not the shape for it.
std::vector<Metric> metricsOf(const Result& result, CellChart chart);

/// What the metric is called among that chart's: "Read p99", or for a distribution "Read latency".
QString captionOf(const Result& result, CellChart chart, const Metric& metric);

/// `metric` is one of `metricsOf`.
Drawing drawingOf(const Result& result, CellChart chart, const Metric& metric);

} // namespace pragmascope
