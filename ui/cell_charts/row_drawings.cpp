#include "core/result/comparison.h"
#include "core/settings/value_text.h"
#include "core/summaries/captions.h"
#include "core/support/lists.h"
#include "ui/cell_charts/drawings.h"
#include "ui/widgets/controls.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pragmascope {
namespace {

struct Row {
    std::string label;
    int series = 0;
    std::optional<double> value;
    std::optional<Interval> interval;
    std::string note;
    bool filled = true;
};

Drawing withRows(const std::vector<Row>& rows) {
    const QStringList labels = qtList(mapped(rows, &Row::label));
    Drawing drawing;
    drawing.setRows(labels);
    return drawing;
}

// Three rounds can give an interval so wide that it would flatten every bar, so it may run off the chart.
Drawing barsOf(const std::vector<Row>& rows, Measure measure) {
    Drawing drawing = withRows(rows);
    double largest = 0;
    double furthest = 0;
    for (const Row& row : rows) {
        largest = std::max(largest, row.value.value_or(0));
        furthest = std::max(furthest, row.interval ? row.interval->high : 0);
    }
    drawing.x = linearScale(std::clamp(furthest, largest, 1.5 * largest), 5, measure);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row& row = rows[index];
        const double y = drawing.yOfRow(index);
        double end = row.value.value_or(0);
        drawing.bars.push_back({end, row.series});
        if (row.interval && row.interval->high > 0) {
            drawing.whiskers.push_back({{row.interval->low, y}, {row.interval->high, y}});
            end = std::clamp(row.interval->high, end, std::max(end, drawing.x.high));
        }
        drawing.notes.push_back({{end, y}, qt(row.note)});
    }
    return drawing;
}

Drawing ratiosOf(const std::vector<Row>& rows) {
    Drawing drawing = withRows(rows);
    Interval points{1, 1};
    Interval reach{1, 1};
    for (const Row& row : rows) {
        const double value = row.value.value_or(1);
        const Interval interval = row.interval.value_or(Interval{value, value});
        points = {std::min(points.low, value), std::max(points.high, value)};
        reach = {std::min(reach.low, interval.low), std::max(reach.high, interval.high)};
    }
    drawing.x = ratioScale(std::max(reach.low, points.low / 10), std::min(reach.high, points.high * 10));
    drawing.reference = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row& row = rows[index];
        const double y = drawing.yOfRow(index);
        if (row.value) {
            drawing.dots.push_back({{std::log10(*row.value), y}, row.series, row.filled});
        }
        if (row.interval) {
            drawing.whiskers.push_back({{std::log10(row.interval->low), y}, {std::log10(row.interval->high), y}});
        }
        drawing.notes.push_back({{drawing.x.high, y}, qt(row.note)});
    }
    return drawing;
}

} // namespace

std::vector<std::reference_wrapper<const CellResult>> chartedCellsOf(const Result& result) {
    std::vector<std::reference_wrapper<const CellResult>> cells(result.cells.begin(), result.cells.end());
    std::erase_if(cells, [&](const CellResult& cell) { return !result.isCharted(cell); });
    return cells;
}

Drawing drawBars(const Result& result, const Metric& metric) {
    std::vector<Row> rows;
    for (const CellResult& cell : chartedCellsOf(result)) {
        const std::optional<double> value = result.valueOf(metric, cell);
        std::string note = formatMeasure(metric.measure(), value);
        if (const auto citation = publishedFigure(result.experiment, cell.cell.settings, metric);
            citation && result.charts.published) {
            note += " (published " + formatPublished(metric.measure(), citation->value) + ")";
        }
        rows.push_back({cell.cell.label, cell.cell.series, value,
                        isOver(result.status) ? intervalOf(result, cell, metric) : std::nullopt, note});
    }
    Drawing drawing = barsOf(rows, metric.measure());
    drawing.title = qt(titleOf(result, metric));
    drawing.key = drawing.whiskers.empty() ? "" : "Whiskers: 95% interval on the mean of the rounds";
    return drawing;
}

Drawing drawRatios(const Result& result, const Metric& metric) {
    const bool onlyTheBaselineIsChosen = std::ranges::none_of(
        result.cells, [&](const CellResult& cell) { return cell.cell.baseline && result.isCharted(cell); });
    std::vector<Row> rows;
    for (Comparison& each : comparisonsOf(result, metric)) {
        const Cell& cell = result.cells[each.cell].cell;
        // The baseline has no row, so choosing it alone would leave the chart empty.
        if (!result.isCharted(result.cells[each.cell]) && !onlyTheBaselineIsChosen) {
            continue;
        }
        // A verdict on show while rounds still come would tempt one to stop at a lucky moment.
        const bool hasVerdict = isOver(result.status);
        rows.push_back({cell.label, cell.series, each.ratio, hasVerdict ? each.interval : std::nullopt,
                        (each.ratio ? formatRatio(*each.ratio) : "no ratio") +
                            (hasVerdict ? " · " + std::string(describe(each.verdict)) : ""),
                        hasVerdict && each.differs()});
    }
    Drawing drawing = ratiosOf(rows);
    const Axis& axis = *result.experiment.comparedAxis();
    drawing.title = qt(titleOf(result, metric) + ", against " +
                       labelText(axis.key, axis.values[result.experiment.baselinePosition()]));
    drawing.key = "Whiskers: 95% interval · filled dot: the rounds confirmed a difference · log scale";
    return drawing;
}

Drawing drawRounds(const Result& result, const Metric& metric) {
    const auto cells = chartedCellsOf(result);
    const std::vector<Row> rows = mapped(cells, [](const CellResult& cell) { return Row{cell.cell.label}; });
    Drawing drawing = withRows(rows);
    std::vector<std::string> ranges;
    double largest = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::vector<double> values = roundsOf(result, cells[row], metric);
        // The dots go down in the order of the rounds, so that equal values do not hide each other.
        const double pitch = 0.5 / static_cast<double>(values.size());
        for (double y = drawing.yOfRow(row) + 0.25 - pitch / 2; const double value : values) {
            drawing.dots.push_back({{value, std::exchange(y, y - pitch)}, cells[row].get().cell.series});
            largest = std::max(largest, value);
        }
        const auto format = [&](auto pick) {
            return formatMeasure(metric.measure(), values.empty() ? std::nullopt : std::optional(pick(values)));
        };
        const std::string least = format(std::ranges::min);
        const std::string most = format(std::ranges::max);
        ranges.push_back(least == most ? least : std::string(least).append(" to ").append(most));
    }
    drawing.x = linearScale(largest, 5, metric.measure());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        drawing.notes.push_back({{drawing.x.high, drawing.yOfRow(row)}, qt(ranges[row])});
    }
    drawing.title = qt(titleOf(result, metric));
    drawing.key = "One dot for each round";
    return drawing;
}

Drawing drawPublished(const Result& result, const Metric& metric) {
    std::vector<Row> rows;
    for (const CellResult& cell : chartedCellsOf(result)) {
        const std::optional<double> ours = result.valueOf(metric, cell);
        if (const auto theirs = publishedFigure(result.experiment, cell.cell.settings, metric); theirs && ours) {
            Row& row = rows.emplace_back(Row{cell.cell.label, cell.cell.series});
            if (*ours > 0 && theirs->value > 0) {
                row.value = *ours / theirs->value;
                row.note = formatRatio(*row.value) + " · ";
            }
            row.note +=
                formatMeasure(metric.measure(), ours) + " against " + formatPublished(metric.measure(), theirs->value);
        }
    }
    Drawing drawing = ratiosOf(rows);
    drawing.title = qt(titleOf(result, metric) + ", measured here ÷ published");
    drawing.key =
        "Where the dots line up, this machine differs from the published one only by a constant factor · log scale";
    return drawing;
}

Drawing drawSideBySide(const SideBySide& sides, const std::string& metric) {
    std::vector<Row> rows;
    const SideBySide::Row* last = nullptr;
    for (const SideBySide::Row& row : sides.rows) {
        if (row.metric == metric) {
            last = &row;
            if (row.cellOfA) {
                rows.push_back({row.label + " · A", 0, row.a, std::nullopt, formatMeasure(row.measure, row.a)});
            }
            if (row.cellOfB) {
                rows.push_back({row.label + " · B", 1, row.b, std::nullopt, formatMeasure(row.measure, row.b)});
            }
        }
    }
    Drawing drawing = barsOf(rows, last ? last->measure : Measure::Count);
    drawing.title = last ? qt(last->title) : "";
    drawing.legend = {{qt("A: " + sides.labelOfA), {0}}, {qt("B: " + sides.labelOfB), {1}}};
    return drawing;
}

} // namespace pragmascope
