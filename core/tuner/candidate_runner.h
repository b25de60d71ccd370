#pragma once

#include "core/tuner/tuner.h"

#include <map>
#include <ranges>

namespace pragmascope {

/// Where the tuner's candidates run: it gives them their trials, watches the clock, and keeps the table of what has
/// been tried. It decides nothing.
class CandidateRunner {
public:
    /// All three outlive it.
    CandidateRunner(const TuningRequest& request, TrialSource& source, Tuning& tuning);

    /// Prepares the dataset and measures the current settings, in longer trials if some group's operations need them.
    /// Throws if the current settings cannot be measured.
    void begin();
    /// With every trial that the current settings have had.
    const Candidate& current() const { return current_; }
    Assessment assess(const Candidate& candidate) const { return evaluator_.assess(candidate); }
    std::vector<double> scoresOf(const Candidate& candidate) const { return evaluator_.scoresOf(candidate); }
    /// All other settings that have been measured, by their titles, each with every trial that it has completed.
    const std::map<std::string, Candidate>& candidates() const { return candidates_; }
    /// A clause for each candidate that no trial could measure, and for each group that finished nothing today.
    std::vector<std::string> unmeasured() const;
    Durability mayLose() const { return evaluator_.mayLose(); }
    std::int64_t datasetBytes() const { return prepared_.datasetBytes; }

    /// How many more fit before that share of the budget is used.
    int trialsUntil(double share) const;

    /// With no trials, since only those of the same rounds can be compared.
    Candidate enter(const Tweaks& changes) const { return {changes, base_}; }
    bool hasTried(const Tweaks& changes) const { return errors_.contains(changes.title()); }
    /// One trial each. Every other round runs backwards, so that a machine that drifts favours none.
    void runRound(std::vector<Candidate>& field);
    /// The others are out of the race.
    void narrowTo(const std::vector<Candidate>& field);
    void markAsBest(const Tweaks& changes);
    /// It takes work in the application, so it was never in the race.
    void setApart(const Tweaks& changes) { rowOf(changes).placing = Tried::Placing::Apart; }

    // Of two that ran in the same rounds.

    RatioEstimate ratioOf(const Candidate& subject, const Candidate& baseline) const;
    /// `margin` is the logarithm of a ratio.
    bool beatsInEveryRound(const Candidate& subject, const Candidate& baseline, double margin) const;
    /// Whether it has fewer faults, and not just by one unlucky trial of the other.
    bool curesInMostRounds(const Candidate& subject, const Candidate& baseline) const;
    /// As the result of an experiment with two variants, which can be run again.
    Result resultOf(const Candidate& current, const Candidate& tuned) const;

private:
    void measure(Candidate& candidate);
    bool needsLongerTrials() const;
    Tried& rowOf(const Tweaks& changes);
    void show(std::string activity);

    const TuningRequest& request_;
    TrialSource& source_;
    Tuning& tuning_;
    Experiment base_; ///< With the tuner's length of trial.
    Candidate current_;
    CandidateEvaluator evaluator_;
    TrialSource::Prepared prepared_;
    std::map<std::string, Candidate> candidates_;
    /// By the title of all settings that were tried: why their last trial failed, or nothing.
    std::map<std::string, std::string> errors_;
    std::vector<double> secondsATrial_;
    int rounds_ = 0;
};

} // namespace pragmascope
