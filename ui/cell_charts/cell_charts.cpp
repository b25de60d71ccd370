#include "ui/cell_charts/cell_charts.h"

#include "core/summaries/captions.h"
#include "core/support/enum_table.h"
#include "core/support/lists.h"
#include "ui/cell_charts/drawings.h"

#include <algorithm>

namespace pragmascope {
namespace {

struct Kind {
    const char* id;
    const char* name;
    Drawing (*draw)(const Result&, const Metric&);
};

constexpr EnumTable<CellChart, Kind> kinds{
    {CellChart::Bars, {"bars", "Bars", drawBars}},
    {CellChart::Ratios, {"ratios", "Ratios", drawRatios}},
    {CellChart::Rounds, {"rounds", "Rounds", drawRounds}},
    {CellChart::Sweep, {"sweep", "Sweep", drawSweep}},
    {CellChart::HeatMap, {"heat-map", "Heat map", drawHeatMap}},
    {CellChart::Distribution, {"distribution", "Distribution", drawDistribution}},
    {CellChart::Published, {"published", "Published", drawPublished}}};

std::vector<Metric> allMetricsOf(const Result& result) {
    const Experiment& experiment = result.experiment;
    std::vector<Metric> metrics;
    const auto add = [&](const Metric& metric) { addIfNew(metrics, metric); };
    add(experiment.headlineMetric());
    std::ranges::for_each(experiment.columns, add);
    for (const Published& entry : experiment.published) {
        std::ranges::for_each(entry.figures, add, &Published::Figure::metric);
    }
    for (const std::string& group : experiment.groups) {
        for (const char* field : {"ops_per_s", "p50_ms", "p99_ms", "max_ms", "busy_errors", "busy_waits"}) {
            add({group, &fieldNamed(field)});
        }
    }
    add({});
    for (const CellResult& cell : result.cells) {
        if (cell.spec.crash != Crash::None) {
            add({.lost = Lost::Rows});
            add({.lost = Lost::Time});
        }
        for (const GroupSpec& group : cell.spec.workload.groups) {
            for (const Share& share : group.mix.size() > 1 ? group.mix : std::vector<Share>()) {
                add({group.name, &fieldNamed("ops_per_s"), share.operation});
                add({group.name, &fieldNamed("p99_ms"), share.operation});
            }
        }
    }
    return metrics;
}

bool suits(const Result& result, CellChart chart, const Metric& metric) {
    const bool ofCells = result.mode == Mode::Cells;
    switch (chart) {
    case CellChart::Bars:
        return true;
    case CellChart::Ratios:
        return ofCells && result.experiment.comparedAxis();
    case CellChart::Rounds:
        return ofCells && result.experiment.rounds() > 1;
    case CellChart::Sweep:
        return ofCells && sweptAxisOf(result.experiment);
    case CellChart::HeatMap:
        return ofCells && variedAxesOf(result.experiment).size() > 1;
    case CellChart::Distribution:
        return metric.field == &fieldNamed("p99_ms");
    case CellChart::Published:
        break;
    }
    return std::ranges::any_of(result.experiment.published,
                               [&](const Published& entry) {
                                   return std::ranges::count(entry.figures, metric, &Published::Figure::metric) > 0;
                               }) &&
           std::ranges::any_of(result.cells, [&](const CellResult& cell) {
               return publishedFigure(result.experiment, cell.cell.settings, metric).has_value();
           });
}

} // namespace

std::string_view idOf(CellChart chart) {
    return kinds[chart].id;
}

QString nameOf(CellChart chart) {
    return kinds[chart].name;
}

std::vector<Metric> metricsOf(const Result& result, CellChart chart) {
    std::vector<Metric> metrics = result.watch() ? std::vector<Metric>() : allMetricsOf(result);
    std::erase_if(metrics, [&](const Metric& metric) { return !suits(result, chart, metric); });
    if (chart == CellChart::Distribution) {
        const std::string leading = result.experiment.headlineMetric().group;
        std::ranges::stable_partition(metrics, [&](const Metric& metric) { return metric.group == leading; });
    }
    return metrics;
}

QString captionOf(const Result& result, CellChart chart, const Metric& metric) {
    return chart == CellChart::Distribution ? latencyTitleOf(result, metric)
                                            : QString::fromStdString(titleOf(result, metric));
}

Drawing drawingOf(const Result& result, CellChart chart, const Metric& metric) {
    return kinds[chart].draw(result, metric);
}

} // namespace pragmascope
