#pragma once

// Plans the rounds that settle a result's comparisons of its headline metric. docs/method.md gives the reasoning.

#include "core/experiment/plan.h"
#include "core/result/comparison.h"

namespace pragmascope {

/// A smaller difference is seldom worth a change of settings.
constexpr double worthKnowing = 1.1;

/// Says whether the whole interval lies within `worthKnowing` of 1.
bool isShownToBeSmall(const RatioEstimate& estimate);

/// Lists the comparisons of the headline metric that more rounds could still settle. A comparison is settled once its
/// gap is shown to be small, or is shown and either known to within `worthKnowing` or at least twofold.
std::vector<Comparison> unsettledComparisonsOf(const Result& result);

/// Plans the rounds up to the next look, for the cells of the unsettled comparisons alone unless the metric
/// is a total. Cells that are compared run
/// next to each other, in turns forwards and backwards, and in short trials if their earlier trials were steady. The
/// plan is empty if all is settled, or the limit of rounds has been reached.
std::vector<PlannedTrial> roundsTowardsSettling(const Result& result);

/// Returns two minutes, or longer if the experiment's cells need that for their first verdict.
Duration usualSettlingBudgetFor(const Experiment& experiment);

} // namespace pragmascope
