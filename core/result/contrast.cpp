#include "core/result/contrast.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace pragmascope {
namespace {

// The order goes by the ratio, which round by round can come out against the medians.
Contrast contrastOf(const Result& result, const Comparison& comparison) {
    const double ours = result.valueOf(comparison.metric, result.cells[comparison.cell]).value_or(0);
    const double theirs = result.valueOf(comparison.metric, result.cells[comparison.baseline]).value_or(0);
    const bool ahead = comparison.differs() ? comparison.verdict == Verdict::Higher : ours >= theirs;
    const double withoutRatio = ahead ? HUGE_VAL : 0;
    const double ratio = comparison.ratio.value_or(ours == theirs ? 1 : withoutRatio);
    Contrast contrast{comparison.cell,        comparison.baseline, ratio,
                      std::max(ours, theirs), comparison.rounds,   comparison.interval};
    if (ratio < 1) {
        std::swap(contrast.higher, contrast.lower);
        contrast.factor = ratio > 0 ? 1 / ratio : HUGE_VAL;
        if (contrast.interval) {
            contrast.interval = {1 / comparison.interval->high, 1 / comparison.interval->low};
        }
    }
    return contrast;
}

void putWidestFirst(std::vector<Contrast>& contrasts) {
    std::ranges::stable_sort(contrasts, std::greater(),
                             [](const Contrast& each) { return std::pair(each.factor, each.peak); });
}

// Returns the relative standard error of a rate, as far as the scatter of its trial's samples shows it.
double roughnessOf(const Result& result, const Metric& metric, std::size_t cell) {
    constexpr std::size_t fewestSamples = 10;
    std::vector<double> rates;
    for (const Point& point : result.cells[cell].counted().front()->points) {
        if (const GroupPoint& group = point.groups.at(result.groupIndex(metric.group)); !group.resting) {
            rates.push_back(point.perSecond(group.ops));
        }
    }
    const auto count = static_cast<double>(rates.size());
    const double mean = std::reduce(rates.begin(), rates.end()) / count;
    if (rates.size() < fewestSamples || mean == 0) {
        return 0;
    }
    const double meanSquare = std::inner_product(rates.begin(), rates.end(), rates.begin(), 0.0) / count;
    return std::sqrt(std::max(meanSquare / (mean * mean) - 1, 0.0) / (count - 1));
}

// A starved group works in bursts, so its rate can double by chance. Such a gap counts only for what is left of it
// after that scatter, and the gap between two cells that ran the same trial counts least of all.
void putClearestFirst(const Result& result, const Metric& metric, std::vector<Contrast>& contrasts) {
    constexpr double usualScatter = 0.04;
    std::map<std::size_t, double> clearness;
    for (const Contrast& each : contrasts) {
        const bool isRate = metric.field == &fieldNamed("ops_per_s");
        const double scatter =
            isRate ? std::hypot(roughnessOf(result, metric, each.higher), roughnessOf(result, metric, each.lower)) : 0;
        clearness[each.higher] = ranTheSameTrial(result.cells[each.higher], result.cells[each.lower])
                                     ? -HUGE_VAL
                                     : std::log(each.factor) - 3 * std::max(scatter - usualScatter, 0.0);
    }
    std::ranges::stable_sort(contrasts, std::greater(), [&](const Contrast& each) { return clearness[each.higher]; });
}

/// A cell's figure, and its index.
using Reading = std::pair<double, std::size_t>;

// The factor is infinite if just one of the figures is zero.
double factorBetween(double one, double other) {
    return one == other ? 1 : std::max(one, other) / std::min(one, other);
}

// The first reading is the baseline's, if the baseline has a figure. It is paired with the furthest reading, or an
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
            const std::optional<std::size_t> baseline = result.cells[cell].cell.baseline;
            std::vector<Reading>& readings = readingsByBaseline[baseline.value_or(cell)];
            readings.emplace(baseline ? readings.end() : readings.begin(), *value, cell);
        }
    }
    std::vector<Contrast> contrasts;
    for (const auto& [baseline, readings] : readingsByBaseline) {
        const auto [lower, higher] = tellingPairOf(readings);
        const Comparison comparison = compare(result, lower.second, higher.second, metric);
        if (readings.size() > 1 && comparison.rounds > 0) {
            contrasts.push_back(contrastOf(result, comparison));
        }
    }
    putWidestFirst(contrasts);
    putClearestFirst(result, metric, contrasts);
    return contrasts;
}

RankedContrasts rankedContrastsOf(const Result& result) {
    std::vector<Comparison> withVerdicts = comparisonsOf(result, result.experiment.headlineMetric());
    std::erase_if(withVerdicts, [](const Comparison& each) { return each.verdict == Verdict::TooFewRounds; });
    RankedContrasts ranked;
    for (const Comparison& each : withVerdicts) {
        ranked.all.push_back(contrastOf(result, each));
        if (each.differs() && !ranTheSameTrial(result.cells[each.cell], result.cells[each.baseline])) {
            ++ranked.differingAlone;
            if (compare(result, each.baseline, each.cell, each.metric, withVerdicts.size()).differs()) {
                ranked.decisive.push_back(ranked.all.back());
            }
        }
    }
    putWidestFirst(ranked.all);
    putWidestFirst(ranked.decisive);
    return ranked;
}

} // namespace pragmascope
