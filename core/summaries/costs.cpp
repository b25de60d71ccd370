#include "core/summaries/costs.h"

#include "core/result/contrast.h"
#include "core/summaries/answer_wording.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace pragmascope {
namespace {

/// A figure that can be a cost, and by what factor it must worsen to be one.
struct CostRule {
    std::string_view field;
    double withAVerdict;
    double withoutOne;
};

// The gravest comes first.
constexpr std::array costRules{CostRule{"failed", 2, 10}, CostRule{"ops_per_s", ordinaryDrift, 1.5},
                               CostRule{"p99_ms", 2, HUGE_VAL}};

// Settling gives cells different numbers of rounds, so a total is scaled to the time for which `like` was measured.
std::optional<double> comparableValueOf(const Result& result, const Metric& metric, std::size_t index,
                                        const CellResult& like) {
    const CellResult& ours = result.cells[index];
    const std::optional<double> value = result.valueOf(metric, ours);
    return value && metric.field->isTotal() && ours.counted().size() != like.counted().size()
               ? *value * toSeconds(like.measured()) / toSeconds(ours.measured())
               : value;
}

// Returns zero unless the figure is a cost by the rule.
double factorOfCost(const Result& result, std::size_t cell, std::size_t other, const Metric& metric,
                    const CostRule& rule) {
    const std::optional<double> ours = result.valueOf(metric, result.cells[cell]);
    const std::optional<double> theirs = comparableValueOf(result, metric, other, result.cells[cell]);
    if (!ours || !theirs) {
        return 0;
    }
    const double step = metric.isLatency() ? 0 : grainOf(metric, result.cells[cell]).step;
    const double rise = (*ours + step) / (*theirs + step);
    const double factor = metric.field->moreIsBetter() ? 1 / rise : rise;
    return factor >= (compare(result, other, cell, metric).differs() ? rule.withAVerdict : rule.withoutOne) ? factor
                                                                                                            : 0;
}

std::string wordCost(const Result& result, std::size_t cell, std::size_t other, const Metric& metric) {
    const auto figureOf = [&](std::size_t index) {
        return formatMeasure(metric.measure(), comparableValueOf(result, metric, index, result.cells[cell]));
    };
    const bool isRate = metric.measure() == Measure::PerSecond;
    return fmt::format("{} {} from {} to {}{}", subjectOf(result, metric), isRate ? "fell" : "rose", figureOf(other),
                       figureOf(cell), isRate ? " a second" : "");
}

} // namespace

std::string describeCost(const Result& result, std::size_t cell, std::size_t other) {
    const std::vector<GroupSpec>& ours = result.cells[cell].spec.workload.groups;
    const std::vector<GroupSpec>& theirs = result.cells[other].spec.workload.groups;
    for (const CostRule& rule : costRules) {
        std::optional<Metric> gravest;
        double largest = 0;
        for (std::size_t group = 0; group < ours.size(); ++group) {
            const Metric metric{ours[group].name, &fieldNamed(rule.field)};
            // A group that was asked for other work, or less of it, has lost nothing.
            const bool sameTask =
                ours[group].pace.rate == theirs[group].pace.rate && ours[group].mix == theirs[group].mix;
            // A group that gave up on much of its work was only quick at what was left.
            const Tally before = result.cells[other].figures(group)->tally;
            const bool gaveUp = before.errors() > before.successes / 20 && rule.field != "failed";
            if (!sameTask || gaveUp || metric == result.experiment.headlineMetric()) {
                continue;
            }
            if (const double factor = factorOfCost(result, cell, other, metric, rule); factor > largest) {
                largest = factor;
                gravest = metric;
            }
        }
        if (gravest) {
            return wordCost(result, cell, other, *gravest);
        }
    }
    return {};
}

} // namespace pragmascope
