#pragma once

// How far each candidate may be ahead of the current settings, going by every trial that it has had. A race drops a
// candidate after one poor trial, which is no proof that it has nothing to offer.

#include "core/tuner/candidate_runner.h"

namespace pragmascope {

struct Gap {
    Tweaks changes;
    int trials = 0;
    /// The logarithm of the goal's ratio to that of the current settings, with the sign that makes more better.
    double gain = 0;
    double margin = 0;       ///< Half the 95% interval of `gain`. It is infinite with too few trials.
    bool mends = false;      ///< It has had fewer faults than the current settings.
    bool hidesACost = false; ///< See Assessment.
    std::string fault;       ///< What rules it out. Empty if nothing does.

    /// A fault is believed only once the candidate has had trials enough for a verdict.
    bool needsMoreTrials() const { return fault.empty() || trials < leastRoundsForAVerdict; }
};

/// The candidates that have not been shown to gain little at most, the most promising first.
std::vector<Gap> openGapsOf(const CandidateRunner& runner);

} // namespace pragmascope
