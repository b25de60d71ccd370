#include "core/result/contrast.h"

#include "core/result/comparison.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace pragmascope {
namespace {

// `comparison` has the lower median as its baseline, though round by round it can come out the other way.
Contrast contrastOf(const Comparison& comparison, bool equal) {
    const double ratio = comparison.ratio.value_or(equal ? 1 : HUGE_VAL);
    return ratio >= 1 ? Contrast{comparison.cell, comparison.baseline, ratio}
                      : Contrast{comparison.baseline, comparison.cell, 1 / ratio};
}

/// A cell's figure, and its index.
using Reading = std::pair<double, std::size_t>;

// Infinite against a zero.
double factorBetween(double one, double other) {
    return one == other ? 1 : std::max(one, other) / std::min(one, other);
}

// The first of a run is what the others are to be compared with. It is set against the one furthest from it, or an
// earlier one that is as far but for noise. Where none is clearly apart from it, the highest meets the lowest.
std::pair<Reading, Reading> tellingPairOf(const std::vector<Reading>& readings) {
    const Reading first = readings.front();
    const auto distance = [&](const Reading& each) {
        return std::pair(factorBetween(each.first, first.first), each.first);
    };
    const Reading furthest = std::ranges::max(readings, {}, distance);
    if (distance(furthest).first < ordinaryDrift) {
        return {std::ranges::min(readings), std::ranges::max(readings)};
    }
    const Reading other = *std::ranges::find_if(readings, [&](const Reading& each) {
        return factorBetween(each.first, furthest.first) < ordinaryDrift && distance(each).first >= ordinaryDrift;
    });
    return std::minmax(first, other);
}

} // namespace

std::vector<Contrast> widestContrastsOf(const Result& result) {
    const Metric metric = result.experiment.headlineMetric();
    std::map<std::size_t, std::vector<Reading>> readingsByBaseline;
    for (std::size_t cell = 0; cell < result.cells.size(); ++cell) {
        if (const auto value = result.valueOf(metric, result.cells[cell])) {
            readingsByBaseline[result.cells[cell].cell.baseline.value_or(cell)].emplace_back(*value, cell);
        }
    }
    std::vector<Contrast> contrasts;
    for (const auto& [baseline, readings] : readingsByBaseline) {
        const auto [lower, higher] = tellingPairOf(readings);
        const Comparison comparison = compare(result, lower.second, higher.second);
        if (readings.size() > 1 && comparison.rounds > 0) {
            contrasts.emplace_back(contrastOf(comparison, higher.first == lower.first)).peak = higher.first;
        }
    }
    std::ranges::stable_sort(contrasts, std::greater(),
                             [](const Contrast& each) { return std::pair(each.factor, each.peak); });
    return contrasts;
}

} // namespace pragmascope
