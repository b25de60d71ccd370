#include "core/tuner/tuner.h"

#include "core/tuner/advice.h"
#include "core/tuner/confirmation.h"
#include "core/tuner/effects.h"
#include "core/tuner/gaps.h"
#include "core/tuner/warnings.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace pragmascope {
namespace {

constexpr std::size_t mostFinalists = 3;
constexpr int mostPasses = 3;

// Each stage ends by this share of the budget.
constexpr double searchEnds = 0.52;
constexpr double checkingGapsEnds = 0.88;

class Search {
public:
    Search(const TuningRequest& request, TrialSource& source, Tuning& tuning, const TuningObserver& observer)
        : request_(request), tuning_(tuning), runner_(request, source, tuning, observer) {}

    void run() {
        runner_.begin();
        tuning_.faultsBefore = tuning_.faultsAfter = runner_.assess(runner_.current()).breaches;
        tuning_.effective = effectiveOf(runner_.current().cell());
        best_ = runner_.current();
        raceWhileItGains(schemaMovesFrom);
        // Quicker reads let writers meet more often, so an index can lose until their failures have been cured.
        if (race(structuralMovesFrom)) {
            raceWhileItGains(schemaMovesFrom);
        }
        raceWhileItGains(finerMovesFrom);
        pruneAndConfirm(*best_, request_, runner_, tuning_);
        if (tuning_.changes.empty()) {
            checkGaps();
        }
        conclude();
        const Tweaks advised = tuning_.changes.empty() ? Tweaks() : best_->changes;
        runner_.markAsBest(advised);
        tuning_.stage = TuningStage::TryingApplicationChanges;
        tryApplicationChanges(advised);
    }

private:
    // Gives more trials to whatever may still be much better. One candidate that proves so gets a confirmation.
    void checkGaps() {
        for (bool mayConfirm = true; tuning_.changes.empty();) {
            tuning_.stage = TuningStage::CheckingGaps;
            conclude(); // The budget may end in any trial.
            const std::vector<Gap> gaps = openGapsOf(runner_);
            const auto isAhead = [](const Gap& gap) {
                return gap.fault.empty() && gap.trials >= leastRoundsForAVerdict &&
                       (gap.mends || gap.gain - gap.margin > leastGain);
            };
            if (const auto ahead = std::ranges::find_if(gaps, isAhead);
                ahead != gaps.end() && mayConfirm && runner_.trialsUntil(0.98) >= 2 * leastRoundsForAVerdict) {
                mayConfirm = false;
                best_ = runner_.candidates().at(ahead->changes.title());
                pruneAndConfirm(*best_, request_, runner_, tuning_);
            } else if (std::vector<Candidate> candidates = candidatesToCheck(gaps); candidates.size() > 1) {
                runner_.runRound(candidates);
            } else {
                return;
            }
        }
    }

    // Lists the current settings, the moves that the search had no time for, and the open gaps, as far as they fit.
    std::vector<Candidate> candidatesToCheck(const std::vector<Gap>& gaps) const {
        std::vector<Candidate> candidates{runner_.newCandidate({})};
        const auto add = [&](const Tweaks& changes) {
            if (runner_.trialsUntil(checkingGapsEnds) > std::ssize(candidates)) {
                candidates.push_back(runner_.newCandidate(changes));
            }
        };
        std::ranges::for_each(untriedMoves(), add);
        for (const Gap& gap : gaps) {
            if (gap.needsMoreTrials()) {
                add(gap.changes);
            }
        }
        return candidates;
    }

    std::vector<Tweaks> untriedMoves() const {
        std::vector<Tweaks> moves = postponed_;
        std::erase_if(moves, [&](const Tweaks& each) { return runner_.hasTried(each); });
        return moves;
    }

    void conclude() {
        tuning_.unmeasured = runner_.unmeasured();
        tuning_.open.clear();
        if (!tuning_.changes.empty()) {
            tuning_.outcome = TuningOutcome::Improved;
            tuning_.warnings = warningsAboutTheConfirmation(*tuning_.confirmation);
            return;
        }
        tuning_.warnings = warningsAboutTheSearch(runner_);
        tuning_.faultsBefore = tuning_.faultsAfter = runner_.assess(runner_.current()).breaches;
        for (const Tweaks& move : untriedMoves()) {
            tuning_.unmeasured.push_back("the budget left no time to try " + move.title());
        }
        for (const Gap& gap : openGapsOf(runner_)) {
            if (gap.hidesACost && !gap.needsMoreTrials()) {
                tuning_.unmeasured.push_back("the trials were too short to judge " + gap.changes.title() + ": " +
                                             gap.fault);
            } else {
                tuning_.open.push_back({gap.changes.title(), gap.needsMoreTrials() ? "" : gap.fault});
            }
        }
        const bool inDoubt = std::ranges::count(tuning_.open, "", &OpenCandidate::fault) > 0 || tuning_.disturbance();
        tuning_.outcome = inDoubt ? TuningOutcome::Undecided : TuningOutcome::NothingBetter;
        tuning_.outcome = tuning_.unmeasured.empty() ? tuning_.outcome : TuningOutcome::Incomplete;
    }

    // A later move can set a pragma back to what it is today.
    Tweaks withoutReversals(const Tweaks& changes) const {
        Tweaks real;
        for (const Tweak& change : changes) {
            const auto& [key, value] = change.set.front();
            if (change.set.size() > 1 || key.setting->section != Section::Pragmas || tuning_.effective[key] != value) {
                real = real.with(change);
            }
        }
        return real;
    }

    std::vector<Candidate> candidatesFrom(std::vector<Tweaks> (*movesFrom)(const SearchState&)) {
        std::vector<Candidate> candidates{runner_.newCandidate(best_->changes)};
        for (const Tweaks& move : movesFrom(runner_.stateOf(*best_))) {
            const Tweaks next = withoutReversals(best_->changes.with(move));
            if (runner_.hasTried(next) || std::ranges::count(postponed_, next) > 0 ||
                (!request_.mayPoll && move.find(TweakKind::BusyHandler))) {
                continue;
            }
            if (runner_.trialsUntil(searchEnds) > std::ssize(candidates)) {
                candidates.push_back(runner_.newCandidate(next));
            } else {
                postponed_.push_back(next);
            }
        }
        return candidates;
    }

    // A move that lets writers collide, or that a rare failure happened to strike, gets a trial with the cure too.
    // Failures that the leader has as well are cured by the structural moves, or else before the confirmation.
    void runRoundWithCures(std::vector<Candidate>& candidates, bool areStructural) {
        runner_.runRound(candidates);
        if (!areStructural && runner_.assess(candidates.front()).failsOnLocks) {
            return;
        }
        std::vector<Candidate> cured;
        for (const Candidate& candidate : candidates) {
            const Tweaks changes = candidate.changes.with(cureForFailures(runner_.stateOf(candidate)));
            if (!runner_.hasTried(changes) && runner_.trialsUntil(searchEnds) > std::ssize(cured)) {
                cured.push_back(runner_.newCandidate(changes));
            }
        }
        runner_.runRound(cured);
        candidates.insert(candidates.end(), cured.begin(), cured.end());
    }

    // Keeps the leader, which is first, and behind it the best of those that beat it.
    void keepBest(std::vector<Candidate>& candidates, double margin, std::size_t most) {
        const Assessment leader = runner_.assess(candidates.front());
        std::vector<Candidate> rivals(candidates.begin() + 1, candidates.end());
        candidates.erase(candidates.begin() + 1, candidates.end());
        while (!rivals.empty() && candidates.size() <= most) {
            auto top = rivals.begin();
            for (auto each = rivals.begin(); each != rivals.end(); ++each) {
                top = runner_.assess(*each).beats(runner_.assess(*top), 0) ? each : top;
            }
            // A growing WAL is a fault that the next pass may cure, so it does not stop the step to WAL mode.
            Assessment assessment = runner_.assess(*top);
            if (assessment.beats(leader, margin) ||
                (top->changes.find(TweakKind::Journal) && !best_->changes.find(TweakKind::Journal) &&
                 withoutWalGrowth(assessment).beats(leader, margin))) {
                candidates.push_back(*top);
            }
            rivals.erase(top);
        }
        runner_.narrowTo(candidates);
    }

    static Assessment withoutWalGrowth(Assessment assessment) {
        if (assessment.walGrowing) {
            assessment.breaches.pop_back();
        }
        return assessment;
    }

    // Returns true if the race found better settings.
    bool race(std::vector<Tweaks> (*movesFrom)(const SearchState&)) {
        std::vector<Candidate> candidates = candidatesFrom(movesFrom);
        if (candidates.size() == 1) {
            return false;
        }
        const bool areStructural = movesFrom == structuralMovesFrom;
        runRoundWithCures(candidates, areStructural);
        keepBest(candidates, 0, mostFinalists);
        Tweaks together = best_->changes;
        for (const Candidate& each : candidates | std::views::drop(1) | std::views::reverse) {
            for (const Tweak& change : each.changes) {
                together = std::ranges::count(best_->changes, change) > 0 ? together : together.with(change);
            }
        }
        if (!areStructural && !runner_.hasTried(together)) {
            candidates.push_back(runner_.newCandidate(together));
        }
        for (std::size_t most = 2;
             most > 0 && candidates.size() > 1 && runner_.trialsUntil(searchEnds) >= std::ssize(candidates); --most) {
            runRoundWithCures(candidates, areStructural);
            keepBest(candidates, leastGain, most);
            if (candidates.size() > 1 &&
                runner_.assess(candidates[1]).beats(runner_.assess(candidates[0]), plainGain)) {
                break;
            }
        }
        std::erase_if(candidates, [](const Candidate& each) { return each.cell().trials.empty(); });
        keepBest(candidates, leastGain, 1);
        best_ = candidates.back();
        runner_.markAsBest(best_->changes);
        return candidates.size() > 1;
    }

    void raceWhileItGains(std::vector<Tweaks> (*movesFrom)(const SearchState&)) {
        for (int pass = 0; pass < mostPasses && race(movesFrom); ++pass) {
        }
    }

    void tryApplicationChanges(const Tweaks& advised) {
        std::vector<Tweak> changes = applicationChangesFor(advised.appliedTo(request_.experiment));
        const int room = runner_.trialsUntil(0.98) / leastRoundsForAVerdict - 1;
        changes.resize(std::clamp(room, 0, static_cast<int>(changes.size())));
        std::vector<Candidate> candidates{runner_.newCandidate(advised)};
        for (const Tweak& change : changes) {
            candidates.push_back(runner_.newCandidate(advised.with(change)));
        }
        for (int round = 0; round < leastRoundsForAVerdict && !changes.empty(); ++round) {
            runner_.runRound(candidates);
        }
        for (std::size_t index = 0; index < changes.size(); ++index) {
            const Assessment assessment = runner_.assess(candidates[index + 1]);
            tuning_.applicationChanges.push_back(
                {changes[index],
                 runner_.ratioOf(candidates[index + 1], candidates.front()),
                 {},
                 runner_.assess(candidates.front()).hasFewerFaultsThan(assessment) ? assessment.fault() : ""});
        }
        std::erase_if(tuning_.applicationChanges, [&](const MeasuredTweak& each) {
            return each.estimate.verdict == (moreIsBetter(request_.goal) ? Verdict::Lower : Verdict::Higher);
        });
        runner_.markAsBest(advised);
        for (const Tweak& change : changes) {
            runner_.setApart(advised.with(change));
        }
    }

    const TuningRequest& request_;
    Tuning& tuning_;
    CandidateRunner runner_;
    std::optional<Candidate> best_;
    std::vector<Tweaks> postponed_; ///< The search's share of the budget had no room for these moves.
};

} // namespace

Tuning tune(const TuningRequest& request, TrialSource& source, const TuningObserver& observer) {
    Tuning tuning{.goal = request.goal,
                  .goalName = nameOfGoal(request.experiment, request.goal),
                  .trialLength = trialLengthFor(request)};
    try {
        Search(request, source, tuning, observer).run();
        tuning.status = Status::Completed;
    } catch (const TrialSource::Stopped& stop) {
        const bool advised = tuning.stage >= TuningStage::CheckingGaps;
        tuning.status = stop.outOfTime ? Status::Completed : Status::Cancelled;
        if (stop.outOfTime && !advised) {
            tuning.status = Status::Failed;
            tuning.error = tuning.stage == TuningStage::Preparing
                               ? "the budget ran out while the dataset was being prepared"
                               : "the budget ran out before anything was confirmed";
        }
    } catch (const std::exception& error) {
        tuning.status = Status::Failed;
        tuning.error = error.what();
        tuning.refused = dynamic_cast<const InputError*>(&error) != nullptr;
    }
    if (tuning.status != Status::Completed && tuning.changes.empty()) {
        tuning.outcome = TuningOutcome::Incomplete;
    }
    showConfirmedFigures(tuning);
    tuning.stage = TuningStage::Over;
    tuning.elapsed = source.elapsed();
    return tuning;
}

} // namespace pragmascope
