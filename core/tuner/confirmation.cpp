#include "core/tuner/confirmation.h"

#include "core/tuner/advice.h"
#include "core/tuner/effects.h"

#include <algorithm>

namespace pragmascope {
namespace {

constexpr int mostPruningRounds = 6;
constexpr int mostConfirmingRounds = 10;

// Each stage ends by this share of the budget.
constexpr double pruningEnds = 0.70;
constexpr double confirmingEnds = 0.90;

class Confirmation {
public:
    Confirmation(Candidate& best, const TuningRequest& request, CandidateRunner& runner, Tuning& tuning)
        : best_(best), request_(request), runner_(runner), tuning_(tuning) {}

    void run() {
        if (best_.changes.size() > 0) {
            tuning_.stage = TuningStage::Pruning;
            prune();
        }
        if (best_.changes.size() > 0) {
            tuning_.stage = TuningStage::Confirming;
            addCure();
            confirm();
        }
    }

private:
    // Measures the best settings with and without each change. A change that adds nothing is dropped. If a second
    // seemed to add nothing too, the rest are weighed again, since either of the two may be enough.
    void prune() {
        while (true) {
            effects_.clear();
            std::vector<Candidate> candidates{runner_.newCandidate(best_.changes)};
            for (const Tweak& change : best_.changes) {
                effects_.push_back({change});
                candidates.push_back(runner_.newCandidate(best_.changes.without(change)));
            }
            const int rounds =
                std::min(mostPruningRounds, std::max(runner_.trialsUntil(pruningEnds),
                                                     runner_.trialsUntil(1) - 4 * leastRoundsForAVerdict) /
                                                static_cast<int>(candidates.size()));
            if (effects_.size() < 2 || rounds < 1) {
                return;
            }
            for (int round = 0; round < rounds; ++round) {
                runner_.runRound(candidates);
            }
            const std::vector<std::size_t> useless = weigh(candidates);
            if (useless.empty()) {
                best_ = candidates.front();
                return;
            }
            if (dropTogether(useless, candidates)) {
                return;
            }
        }
    }

    // A rare failure can strike any candidate. It calls for a cure, so it never gets a change dropped, and it justifies
    // only a change that bears on locks.
    bool failsByChance(TweakKind kind, const Candidate& winner, const Candidate& leaner) const {
        const bool leanerFails = runner_.assess(leaner).failureShare > 0;
        if (runner_.assess(winner).failureShare > 0) {
            return !leanerFails && !runner_.curesInMostRounds(leaner, winner);
        }
        return leanerFails && !bearsOnLocks(kind) && !runner_.curesInMostRounds(winner, leaner);
    }

    // Fills in the effects, and returns the indexes of the changes that add nothing, the least useful first.
    std::vector<std::size_t> weigh(const std::vector<Candidate>& candidates) {
        const Assessment whole = runner_.assess(candidates.front());
        std::vector<std::size_t> useless;
        for (std::size_t index = 0; index < effects_.size(); ++index) {
            const Assessment without = runner_.assess(candidates[index + 1]);
            effects_[index].estimate = runner_.ratioOf(candidates.front(), candidates[index + 1]);
            const bool byChance = failsByChance(effects_[index].change.kind, candidates.front(), candidates[index + 1]);
            const bool mends = !byChance && !without.hidesACost && candidates[index + 1].cell().error().empty() &&
                               whole.hasFewerFaultsThan(without);
            effects_[index].neededFor = mends ? without.fault() : "";
            const bool isSure = mends || improves(effects_[index].estimate, request_.goal) ||
                                runner_.beatsInEveryRound(candidates.front(), candidates[index + 1], plainGain);
            const bool gains = byChance ? whole.score > without.score + leastGain : whole.beats(without, leastGain);
            if (!isSure || !gains) {
                useless.push_back(index);
            }
        }
        std::ranges::sort(useless, std::greater(),
                          [&](std::size_t index) { return runner_.assess(candidates[index + 1]).score; });
        return useless;
    }

    // Returns false if only the first useless change could be dropped, and the others are still in doubt.
    bool dropTogether(const std::vector<std::size_t>& useless, const std::vector<Candidate>& candidates) {
        Tweaks lean = best_.changes;
        for (const std::size_t index : useless) {
            lean = lean.without(effects_[index].change);
        }
        std::vector<Candidate> pair{runner_.newCandidate(best_.changes), runner_.newCandidate(lean)};
        bool holds = true;
        // A doubt is worth raising only if there is time to weigh them again.
        if (useless.size() > 1 &&
            runner_.trialsUntil(1) >= 4 + 2 * std::ssize(candidates) + 4L * leastRoundsForAVerdict) {
            runner_.runRound(pair);
            runner_.runRound(pair);
            holds = !runner_.beatsInEveryRound(pair[0], pair[1], 2 * leastGain);
        }
        best_ = holds && useless.size() > 1 ? pair[1] : candidates[useless.front() + 1];
        std::erase_if(effects_,
                      [&](const MeasuredTweak& each) { return std::ranges::count(best_.changes, each.change) == 0; });
        runner_.markAsBest(best_.changes);
        return holds;
    }

    // One failure in any trial calls for the cure: in WAL mode a reader may hold the write lock for an instant, which
    // now and then refuses even a lone writer that has read first. Returns false without a failure, a cure or the time.
    bool addCure() {
        const Candidate* failing = runner_.failingLike(best_.changes);
        if (!failing) {
            return false;
        }
        const Tweaks cure = cureForFailures(runner_.stateOf(*failing));
        const Tweaks cured = best_.changes.with(cure);
        if (cured == best_.changes || runner_.trialsUntil(0.98) < 2 * leastRoundsForAVerdict) {
            return false;
        }
        for (const Tweak& change : cure) {
            std::erase_if(effects_, [&](const MeasuredTweak& each) { return each.change.kind == change.kind; });
            effects_.push_back({change, {}, runner_.assess(*failing).fault()});
        }
        best_ = runner_.newCandidate(cured);
        runner_.markAsBest(cured);
        return true;
    }

    // A change that puts the first checkpoint off beyond the trial cannot be advised, but the others still can.
    bool dropHiddenCostOf(const Candidate& candidate) {
        const auto putsItOff = [](const Tweak& change) {
            return change.kind == TweakKind::PageSize || change.kind == TweakKind::Checkpointing;
        };
        Tweaks rest;
        for (const Tweak& change : candidate.changes) {
            rest = putsItOff(change) ? rest : rest.with(change);
        }
        if (!runner_.assess(candidate).hidesACost || rest.size() == 0 ||
            runner_.trialsUntil(0.98) < 2 * leastRoundsForAVerdict) {
            return false;
        }
        std::erase_if(effects_, [&](const MeasuredTweak& each) { return putsItOff(each.change); });
        best_ = runner_.newCandidate(rest);
        runner_.markAsBest(rest);
        return true;
    }

    void confirm() {
        const int rounds = std::min({mostConfirmingRounds, runner_.trialsUntil(0.98) / 2,
                                     std::max(leastRoundsForAVerdict + 1, runner_.trialsUntil(confirmingEnds) / 2)});
        std::vector<Candidate> pair{runner_.newCandidate({}), runner_.newCandidate(best_.changes)};
        for (int round = 0; round < rounds; ++round) {
            runner_.runRound(pair);
            if (addCure() || dropHiddenCostOf(pair[1])) {
                confirm();
                return;
            }
        }
        tuning_.confirmation = runner_.resultOf(pair[0], pair[1]);
        const Comparison comparison = *(tuning_.comparison = compare(*tuning_.confirmation, 0, 1, request_.goal));
        const Assessment before = runner_.assess(pair[0]);
        const Assessment after = runner_.assess(pair[1]);
        const bool better = improves(comparison, request_.goal) && after.beats(before, leastGain) &&
                            (!after.walGrowing || before.walGrowing);
        tuning_.faultsBefore = tuning_.faultsAfter = before.breaches;
        if (rounds < leastRoundsForAVerdict || !after.vetoes.empty() ||
            (!better && !runner_.curesInMostRounds(pair[1], pair[0]))) {
            tuning_.objection = after.fault();
            return;
        }
        if (effects_.size() == 1) {
            effects_.front().estimate = comparison;
            effects_.front().neededFor = after.hasFewerFaultsThan(before) ? before.fault() : "";
        }
        tuning_.changes = asAdvice(effects_, pair[1], runner_);
        tuning_.objection.clear();
        tuning_.faultsAfter = after.breaches;
        tuning_.effective = effectiveOf(pair[1].cell());
    }

    Candidate& best_;
    const TuningRequest& request_;
    CandidateRunner& runner_;
    Tuning& tuning_;
    std::vector<MeasuredTweak> effects_;
};

} // namespace

void pruneAndConfirm(Candidate& best, const TuningRequest& request, CandidateRunner& runner, Tuning& tuning) {
    Confirmation(best, request, runner, tuning).run();
}

Settings effectiveOf(const CellResult& cell) {
    Settings settings;
    for (const Setting& setting : allSettings()) {
        if (setting.section == Section::Pragmas) {
            settings.set({&setting}, cell.effective(0, setting.name));
        }
    }
    return settings;
}

} // namespace pragmascope
