#pragma once

#include "core/experiment/cell.h"

namespace pragmascope {

struct PlannedTrial {
    std::size_t cell;
    int round; ///< From 0.
    bool operator==(const PlannedTrial&) const = default;
};

/// The order of trials. A single round runs in file order. Several are shuffled by `run.seed`, and the third, fifth
/// and so on reverse the one before, so that a machine that drifts favours no cell. Rounds before `firstRound` are left
/// out.
std::vector<PlannedTrial> planOf(const Experiment& experiment, int firstRound = 0);

/// A trial's warm-up and duration, plus a guess at copying the dataset and checking it.
/// For a trial that ends by its counts, it also guesses how long those take.
Duration expectedTimeOf(const TrialSpec& trial);
Duration expectedTimeOf(const Experiment& experiment);

/// "6 cells · about 40 s".
std::string describeSize(const Experiment& experiment);

/// To the nearest few seconds or minutes: "40 s", "12 min".
std::string roughly(Duration duration);

} // namespace pragmascope
