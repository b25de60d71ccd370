#pragma once

#include "core/result/requirement.h"
#include "core/tuner/tweaks.h"

namespace pragmascope {

/// Says what the user wants of the tuner.
struct TuningRequest {
    Experiment experiment; ///< The experiment has one cell, which holds the current settings.
    Metric goal;
    std::vector<Requirement> requirements{}; ///< No operation may fail either, unless a requirement is about failures.
    std::optional<Durability> mayLose{};     ///< If this is empty, a power cut may lose no more than it does today.
    Duration budget = 2min;
    bool mayPoll = true; ///< The user's stack can have a busy handler of its own.
};

/// A candidate is a set of changes, with its trials as a result of one cell.
struct Candidate {
    Tweaks changes;
    Result result;

    Candidate(Tweaks tried, const Experiment& base);
    const CellResult& cell() const { return result.cells.front(); }
};

struct Assessment {
    std::vector<std::string> breaches; ///< These requirements are not met. The current settings may breach some too.
    std::vector<std::string> vetoes;   ///< These say why the candidate would win unfairly, or could not be measured.
    double failureShare = 0;
    bool failsOnLocks = false; ///< Some failures are SQLITE_BUSY, which settings can cure.
    bool walGrowing = false;
    bool hidesACost = false;      ///< The only veto is that the trials ended before the first checkpoint.
    bool starvesByChance = false; ///< A veto says that a group is starved, but the trials vary too much to be sure.
    /// The score is the mean logarithm of the goal, with the sign that makes more better.
    double score = 0;

    /// Returns the first veto, or else the first breach, or else an empty text.
    std::string fault() const;
    /// Fewer faults win. With equal faults, the score must be higher by `margin`.
    bool beats(const Assessment& other, double margin) const;
    bool hasFewerFaultsThan(const Assessment& other) const;
};

/// Assesses candidates against the request, and against the throughput that the other groups have today.
class CandidateEvaluator {
public:
    /// Both arguments must outlive the evaluator, and `current` must be measured before anything is assessed.
    CandidateEvaluator(const TuningRequest& request, const Candidate& current);

    Assessment assess(const Candidate& candidate) const;
    /// Returns the score of each of the candidate's trials, or none if any trial has no figure for the goal.
    std::vector<double> scoresOf(const Candidate& candidate) const;
    Durability mayLose() const;

private:
    void checkOtherGroups(const Candidate& candidate, Assessment& assessment) const;
    void checkWal(const Candidate& candidate, Assessment& assessment) const;

    const TuningRequest& request_;
    const Candidate& current_;
    bool failuresAllowed_;
};

bool moreIsBetter(const Metric& metric);

} // namespace pragmascope
