#include "core/result/settling.h"

#include "core/result/contrast.h"
#include "core/result/trend.h"
#include "core/support/lists.h"

#include <algorithm>
#include <map>

namespace pragmascope {
namespace {

/// With fewer rounds, Student's interval is so wide that a look would only use up risk.
constexpr int roundsAtTheFirstLook = 5;
constexpr Duration shortTrial = 1s;

bool isSettled(const Result& result, const Comparison& alone, std::size_t among) {
    constexpr double plainGap = 2;
    const Comparison strict = compare(result, alone.baseline, alone.cell, alone.metric, among);
    if (isShownToBeSmall(alone) || (strict.differs() && !strict.interval)) {
        return true;
    }
    if (strict.differs()) {
        return alone.interval->high <= *alone.ratio * worthKnowing || alone.interval->low >= plainGap ||
               alone.interval->high <= 1 / plainGap;
    }
    // A figure such as errors can be zero on both sides for ever.
    const auto alwaysZero = [&](std::size_t cell) {
        return std::ranges::max(roundsOf(result, result.cells[cell], alone.metric)) == 0;
    };
    return alone.rounds >= roundsAtTheFirstLook && alwaysZero(alone.cell) && alwaysZero(alone.baseline);
}

// Nothing may take a good part of a short trial, or come so seldom that a short trial could miss it.
bool fitsInAShortTrial(const GroupSpec& group, const GroupFigures& figures) {
    constexpr double fewestPerSecond = 9;
    const Duration longest = std::max(figures.tally.latency.longest(), figures.tally.longestFailure);
    return group.idle() || (longest <= shortTrial / 2 && figures.opsPerSecond >= fewestPerSecond);
}

// Returns what a short trial would have measured ÷ what the cell's whole trials did, or nothing if none could serve.
std::optional<double> biasOfShortTrials(const Result& result, const CellResult& cell) {
    constexpr double fewestOperations = 200;
    const Metric metric = result.experiment.headlineMetric();
    if (metric.measure() != Measure::PerSecond || *cell.spec.duration < 2 * shortTrial || changesByDesign(cell) ||
        result.valueOf(metric, cell) < fewestOperations / toSeconds(shortTrial)) {
        return std::nullopt;
    }
    const std::vector<GroupSpec>& groups = cell.spec.workload.groups;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        if (!fitsInAShortTrial(groups[group], *cell.figures(group)) || trendOf(result, cell, group)) {
            return std::nullopt;
        }
    }
    const std::size_t group = result.groupIndex(metric.group);
    double starts = 0;
    double wholes = 0;
    for (const TrialRecord* trial : cell.counted()) {
        starts += trial->shortenedTo ? 0 : rateBetween(*trial, group, 0s, shortTrial);
        wholes += trial->shortenedTo ? 0 : trial->figures(group).opsPerSecond;
    }
    return wholes > 0 ? std::optional(starts / wholes) : std::nullopt;
}

// A bias that the cells share cancels in their ratio. What they do not share must stay well below the gaps of interest.
bool suitShortTrials(const Result& result, const std::vector<std::size_t>& cells) {
    constexpr double mostDisagreement = 1.04;
    const auto [least, most] = std::ranges::minmax(
        mapped(cells, [&](std::size_t cell) { return biasOfShortTrials(result, result.cells[cell]).value_or(0); }));
    return least > 1 / ordinaryDrift && most < ordinaryDrift && most < least * mostDisagreement;
}

} // namespace

bool isShownToBeSmall(const RatioEstimate& estimate) {
    return estimate.interval && estimate.interval->high < worthKnowing && estimate.interval->low > 1 / worthKnowing;
}

std::vector<Comparison> unsettledComparisonsOf(const Result& result) {
    std::vector<Comparison> comparisons = comparisonsOf(result, result.experiment.headlineMetric());
    std::erase_if(comparisons, [&, among = comparisons.size()](const Comparison& each) {
        const bool failed = !result.cells[each.cell].error().empty() || !result.cells[each.baseline].error().empty();
        return failed || isSettled(result, each, among);
    });
    return comparisons;
}

std::vector<PlannedTrial> roundsTowardsSettling(const Result& result) {
    std::map<std::size_t, std::vector<std::size_t>> cellsByBaseline;
    int fewestRounds = limits::rounds;
    std::vector<Comparison> comparisons = unsettledComparisonsOf(result);
    // Totals can be read against each other only if every cell has had the same rounds.
    if (const Metric metric = result.experiment.headlineMetric();
        !comparisons.empty() && metric.field && metric.field->isTotal()) {
        comparisons = comparisonsOf(result, metric);
    }
    for (const Comparison& each : comparisons) {
        cellsByBaseline.try_emplace(each.baseline, 1, each.baseline).first->second.push_back(each.cell);
        fewestRounds = std::min(fewestRounds, each.rounds);
    }
    std::vector<PlannedTrial> oneRound;
    for (const auto& [baseline, cells] : cellsByBaseline) {
        const bool shortened = suitShortTrials(result, cells);
        for (const std::size_t cell : cells) {
            oneRound.push_back({cell, 0, shortened ? std::optional(shortTrial) : std::nullopt});
        }
    }
    // Each look comes after half as many rounds again, since looking often leaves each look less of the risk.
    const int first = result.roundsBegun();
    const int more = std::max(roundsAtTheFirstLook - fewestRounds, (fewestRounds + 1) / 2);
    std::vector<PlannedTrial> plan;
    for (int round = first; round < std::min(first + more, limits::rounds); ++round) {
        const auto begun = std::ssize(plan);
        for (PlannedTrial trial : oneRound) {
            trial.round = round;
            plan.insert(round % 2 == 0 ? plan.end() : plan.begin() + begun, trial);
        }
    }
    return plan;
}

Duration usualSettlingBudgetFor(const Experiment& experiment) {
    return std::max<Duration>(2min, expectedTimeOf(experiment) / experiment.rounds() * roundsAtTheFirstLook);
}

} // namespace pragmascope
