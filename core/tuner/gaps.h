#pragma once

// A gap says how far a candidate may be ahead of the current settings, going by every trial that it has had. The search
// drops a candidate after one poor trial, which is no proof that the candidate has nothing to offer.

#include "core/tuner/candidate_runner.h"

namespace pragmascope {

struct Gap {
    Tweaks changes;
    int trials = 0;
    /// The gain is the logarithm of the goal's ratio to the current settings', with the sign that makes more better.
    double gain = 0;
    double margin = 0;       ///< The margin is half the 95% interval of `gain`, and infinite with too few trials.
    bool mends = false;      ///< The candidate has had fewer faults than the current settings.
    bool hidesACost = false; ///< See Assessment::hidesACost.
    std::string fault;       ///< This fault rules the candidate out. It is empty if nothing does.

    /// A fault is believed only once the candidate has had trials enough for a verdict.
    bool needsMoreTrials() const { return fault.empty() || trials < leastRoundsForAVerdict; }
};

/// Lists the candidates that may still gain more than `smallGain` or mend a fault, the most promising first.
std::vector<Gap> openGapsOf(const CandidateRunner& runner);

} // namespace pragmascope
