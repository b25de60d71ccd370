#pragma once

#include "core/tuner/tuner.h"

#include <map>

namespace pragmascope {

/// Runs the trials of the tuner's candidates, watches the budget, and keeps the table of what has been tried. The
/// decisions are made in tuner.cpp and confirmation.cpp. Every call blocks the tuner's thread.
class CandidateRunner {
public:
    /// All four arguments must outlive the CandidateRunner.
    CandidateRunner(const TuningRequest& request, TrialSource& source, Tuning& tuning, const TuningObserver& observer);

    /// Prepares the dataset and measures the current settings, in longer trials if some group's operations need them.
    /// Throws if the current settings cannot be measured.
    void begin();
    /// Returns the current settings with every trial that they have had.
    const Candidate& current() const { return current_; }
    Assessment assess(const Candidate& candidate) const { return evaluator_.assess(candidate); }
    std::vector<double> scoresOf(const Candidate& candidate) const { return evaluator_.scoresOf(candidate); }
    /// Maps the title of every other measured candidate to that candidate, with every trial that it has completed.
    const std::map<std::string, Candidate>& candidates() const { return candidates_; }
    /// Returns a clause for each candidate that no trial could measure, and for each group that finished nothing today.
    std::vector<std::string> unmeasured() const;
    Durability mayLose() const { return evaluator_.mayLose(); }
    /// Returns what the choice of the next moves depends on. The state refers to `candidate`.
    SearchState stateOf(const Candidate& candidate) const;
    /// Returns a candidate that has failed on locks in any of its trials, and that differs from `changes` in
    /// nothing that bears on locks. Returns null if there is none.
    const Candidate* failingLike(const Tweaks& changes) const;

    /// Returns how many more trials fit before that share of the budget is used.
    int trialsUntil(double share) const;

    /// The new candidate has no trials, since only trials of the same rounds can be compared.
    Candidate newCandidate(const Tweaks& changes) const { return {changes, base_}; }
    bool hasTried(const Tweaks& changes) const { return errors_.contains(changes.title()); }
    /// Gives each candidate one trial. Every other round runs backwards, so that a machine that drifts favours none.
    void runRound(std::vector<Candidate>& candidates);
    /// Marks every other row of the table as dropped.
    void narrowTo(const std::vector<Candidate>& candidates);
    void markAsBest(const Tweaks& changes);
    /// Marks changes that take work in the application, and so never competed with the settings.
    void setApart(const Tweaks& changes) { rowOf(changes).placing = CandidateRow::Placing::Apart; }

    // The next three functions compare two candidates that ran in the same rounds.

    RatioEstimate ratioOf(const Candidate& subject, const Candidate& baseline) const;
    /// `margin` is the logarithm of a ratio.
    bool beatsInEveryRound(const Candidate& subject, const Candidate& baseline, double margin) const;
    /// Whether `subject` has fewer faults, and not just because of one unlucky trial of `baseline`.
    bool curesInMostRounds(const Candidate& subject, const Candidate& baseline) const;
    /// Presents two candidates as the result of an experiment with two variants, which can be run again.
    Result resultOf(const Candidate& current, const Candidate& tuned) const;

private:
    TrialRecord takeTrial(const Experiment& experiment);
    void measure(Candidate& candidate);
    bool needsLongerTrials() const;
    CandidateRow& rowOf(const Tweaks& changes);
    void show(std::string activity);

    const TuningRequest& request_;
    TrialSource& source_;
    Tuning& tuning_;
    const TuningObserver& observer_;
    Experiment base_; ///< This is the request's experiment with the tuner's length of trial.
    Candidate current_;
    CandidateEvaluator evaluator_;
    TrialSource::Prepared prepared_;
    std::map<std::string, Candidate> candidates_;
    /// Maps the title of every candidate that was tried to the error of its last trial, which may be empty.
    std::map<std::string, std::string> errors_;
    std::vector<double> secondsATrial_;
    int rounds_ = 0;
    bool lastWasSpoiled_ = false;
};

} // namespace pragmascope
