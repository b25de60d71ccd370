#pragma once

#include "core/experiment/cell.h"

namespace pragmascope {

struct PlannedTrial {
    std::size_t cell;
    int round; ///< Rounds count from 0.
    bool operator==(const PlannedTrial&) const = default;
};

/// Orders the trials. A single round runs in file order. Several are shuffled by `run.seed`, and the third, fifth and
/// so on reverse the round before, so that a machine that drifts favours no cell. Rounds before `firstRound` are left
/// out.
std::vector<PlannedTrial> planOf(const Experiment& experiment, int firstRound = 0);

/// Adds a trial's warm-up and duration to a guess at the time for copying and checking the dataset. For a trial that
/// ends by its groups' counts, the duration is a guess too.
Duration expectedTimeOf(const TrialSpec& trial);
Duration expectedTimeOf(const Experiment& experiment);

/// Describes an experiment's size: "6 cells · about 40 s".
std::string describeSize(const Experiment& experiment);

/// Rounds a duration to whole seconds, or from two minutes on to whole minutes: "40 s", "12 min".
std::string roughly(Duration duration);

} // namespace pragmascope
