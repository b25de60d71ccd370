#pragma once

// A search for better settings, as it stands and as it ended.

#include "core/findings/findings.h"
#include "core/result/comparison.h"
#include "core/tuner/candidate_evaluator.h"

namespace pragmascope {

enum class TuningStage { Preparing, Searching, Pruning, Confirming, CheckingGaps, TryingApplicationChanges, Over };

enum class TuningOutcome {
    Improved,      ///< Changes were confirmed.
    NothingBetter, ///< Every candidate was measured, and each is ruled out or was shown to gain little at most.
    Undecided,     ///< Some candidate may be much better, but the trials varied too much to show it.
    Incomplete,    ///< Something was not measured.
};

/// No candidate is worth a doubt once it is shown to gain less than this share.
constexpr double smallGain = 0.2;

inline bool improves(const RatioEstimate& estimate, const Metric& goal) {
    return estimate.verdict == (moreIsBetter(goal) ? Verdict::Higher : Verdict::Lower);
}

/// One row of the search.
struct Tried {
    enum class Placing { Competing, Leading, Dropped, Apart };

    std::string title;
    int trials = 0;
    /// The goal's median over its trials. For the advised and the current settings, the confirmation's figure.
    std::optional<double> value{};
    Placing placing = Placing::Competing;
    std::string fault{};
};

struct WeighedTweak {
    Tweak change;
    /// The goal with it ÷ the goal without, all else being as advised. It has no rounds if time ran out.
    RatioEstimate estimate{};
    std::string neededFor{}; ///< What is wrong without it, if anything.
    std::string fault{};     ///< What is wrong with it. Only a change in the application can have one.
};

/// A candidate that is not advised, although it may be much better than the current settings.
struct OpenCandidate {
    std::string title;
    std::string fault{}; ///< Why it cannot be advised. Empty if only the noise is in the way.
};

struct Tuning {
    Metric goal;
    std::string goalName{}; ///< For a sentence.
    TuningStage stage = TuningStage::Preparing;
    std::string activity;
    Duration elapsed{};
    Duration trialLength{};
    std::vector<Tried> tried; ///< The first is the current settings.

    /// The current settings against the best that was found, in fresh rounds. Empty if nothing looked better.
    std::optional<Result> confirmation;
    std::optional<Comparison> comparison;
    std::string objection; ///< What was wrong with the best in those rounds, if it was turned down for that.
    /// Empty unless they were confirmed.
    std::vector<WeighedTweak> changes;
    std::vector<WeighedTweak> applicationChanges;
    /// The serious findings of the advised settings in the confirmation, or else those of the current settings.
    /// Whoever shows the advice shows these too.
    std::vector<Finding> warnings;
    /// As they were read back, with the advice followed.
    Settings effective;
    std::vector<std::string> faultsBefore;
    std::vector<std::string> faultsAfter;

    TuningOutcome outcome = TuningOutcome::Incomplete;
    std::vector<std::string> unmeasured; ///< What was not measured and why, as clauses.
    std::vector<OpenCandidate> open;     ///< The most promising comes first. Empty if changes were confirmed.

    Status status = Status::Running;
    std::string error;
    bool refused = false; ///< The error lies in what was asked.
};

} // namespace pragmascope
