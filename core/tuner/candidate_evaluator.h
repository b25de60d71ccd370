#pragma once

#include "core/result/requirement.h"
#include "core/tuner/tweaks.h"

namespace pragmascope {

/// What the user wants of the tuner.
struct TuningRequest {
    Experiment experiment; ///< Of one cell: the current settings.
    Metric goal;
    std::vector<Requirement> requirements{}; ///< No operation may fail either, unless one of these is about failures.
    std::optional<Durability> mayLose{};     ///< Empty is no more than with the current settings.
    Duration budget = 2min;
    bool mayPoll = true; ///< The user's stack can have a busy handler of its own.
};

/// Some settings, and their trials: a result of one cell.
struct Candidate {
    Tweaks changes;
    Result result;

    Candidate(Tweaks tried, const Experiment& base);
    const CellResult& cell() const { return result.cells.front(); }
};

struct Assessment {
    std::vector<std::string> breaches; ///< Of what the user asked for. The current settings may have some too.
    std::vector<std::string> vetoes;   ///< It would win by cheating, or it could not be measured.
    double failureShare = 0;
    bool failsOnLocks = false; ///< Some failures are SQLITE_BUSY, which settings can cure.
    bool walGrowing = false;
    bool hidesACost = false;      ///< The veto is that the trials ended before its first checkpoint.
    bool starvesByChance = false; ///< A veto says that it starves a group, but the trials vary too much to be sure.
    /// The mean logarithm of the goal, with the sign that makes more better.
    double score = 0;

    /// The first of either, or nothing.
    std::string fault() const;
    /// On its faults if they differ, and otherwise by a score that is higher by `margin`.
    bool beats(const Assessment& other, double margin) const;
    bool hasFewerFaultsThan(const Assessment& other) const;
};

/// Holds candidates against the request, and against what the current settings give the other groups.
class CandidateEvaluator {
public:
    /// Both outlive it. `current` has been measured.
    CandidateEvaluator(const TuningRequest& request, const Candidate& current);

    Assessment assess(const Candidate& candidate) const;
    /// The score of each of its trials. Empty if any of them has no figure for the goal.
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
