#pragma once

// Decides, before the tuner measures anything, which settings it starts from and what fits in its budget.

#include "core/tuner/candidate_evaluator.h"

namespace pragmascope {

/// Returns the experiment's first cell in which no group is idle, with no variants or published figures.
Experiment currentSettingsOf(const Experiment& experiment);

/// Says in a clause how much time and disk the tuning will take. The dataset's size may be unknown.
std::string describeNeeds(const TuningRequest& request, std::optional<std::int64_t> datasetBytes);
/// Whether the dataset can be copied with another page size in a small part of the budget.
bool hasTimeToRebuild(std::int64_t datasetBytes, Duration budget);

/// A trial is long enough for the workload's own waits and for every group's turn, and otherwise as the budget allows.
Duration trialLengthFor(const TuningRequest& request);
/// Returns the time that the shortest search and its confirmation take with trials of this length.
Duration leastBudgetFor(Duration trialLength);
/// Throws InputError for another engine than SQLite, or a budget with no room for a search and its confirmation.
void requireTunable(const TuningRequest& request);

} // namespace pragmascope
