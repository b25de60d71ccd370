#pragma once

#include "core/tuner/candidate_runner.h"

namespace pragmascope {

/// The logarithm of a ratio of 1.04. A smaller gain is not worth a change, however sure.
constexpr double leastGain = 0.0392;
/// The logarithm of a ratio of 1.6. A larger gain is so plain that it needs no third trial.
constexpr double plainGain = 0.47;

/// Drops from `best` each change that adds nothing, and then measures it against the current settings in fresh rounds.
/// If it wins, its changes become the tuning's advice. Blocks the tuner's thread.
void pruneAndConfirm(Candidate& best, const TuningRequest& request, CandidateRunner& runner, Tuning& tuning);

/// Returns the pragmas that were in effect for the cell's first group.
Settings effectiveOf(const CellResult& cell);

} // namespace pragmascope
