#pragma once

// A search for better settings, as it stands and as it ended.

#include "core/advice/judge.h"
#include "core/result/comparison.h"
#include "core/result/findings.h"

namespace pragmascope {

enum class TuningStage { Preparing, Searching, Pruning, Confirming, TryingApplicationChanges, Over };

inline bool improves(const RatioEstimate& estimate, const Metric& goal) {
    return estimate.verdict == (moreIsBetter(goal) ? Verdict::Higher : Verdict::Lower);
}

/// One row of the search.
struct Tried {
    enum class Fate { Racing, Leading, Dropped, Apart };

    std::string title;
    int trials = 0;
    std::optional<double> value{}; ///< Of the goal: the median over its trials.
    Fate fate = Fate::Racing;
    std::string fault{};
};

struct WeighedTweak {
    Tweak change;
    /// The goal with it ÷ the goal without, all else being as advised. It has no rounds if time ran out.
    RatioEstimate estimate{};
    std::string neededFor{}; ///< What is wrong without it, if anything.
    std::string fault{};     ///< What is wrong with it. Only a change in the application can have one.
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
    /// The serious findings of the advised settings in the confirmation. Whoever shows the advice shows these too.
    std::vector<Finding> warnings;
    /// As they were read back, with the advice followed.
    Settings effective;
    std::vector<std::string> faultsBefore;
    std::vector<std::string> faultsAfter;

    Status status = Status::Running;
    std::string error;
    bool refused = false; ///< The error lies in what was asked.
};

} // namespace pragmascope
