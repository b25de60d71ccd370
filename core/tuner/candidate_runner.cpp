#include "core/tuner/candidate_runner.h"

#include "core/experiment/plan.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

Candidate roundOf(Candidate candidate, std::size_t round) {
    std::vector<TrialRecord>& trials = candidate.result.cells.front().trials;
    trials = {trials.at(round)};
    return candidate;
}

Tweaks thoseThatBearOnLocks(const Tweaks& changes) {
    Tweaks kept;
    for (const Tweak& change : changes) {
        kept = bearsOnLocks(change.kind) || change.addsCheckpointer() ? kept.with(change) : kept;
    }
    return kept;
}

// A group that holds its transaction open on purpose is not expected to finish.
bool finishedNothing(const CellResult& cell, std::size_t group) {
    const GroupSpec& spec = cell.spec.workload.groups[group];
    const std::optional<GroupFigures> figures = cell.figures(group);
    return !spec.idle() && spec.transaction.hold == 0s && figures &&
           figures->tally.successes + figures->tally.errors() == 0;
}

// Adds a group that took no part in the trial, because only the other cell has that group.
void addIdleGroup(TrialRecord& trial) {
    trial.tallies.emplace_back();
    trial.details.push_back({.resting = trial.measured});
    if (!trial.effective.empty()) {
        trial.effective.push_back(trial.effective.front());
    }
    for (Point& point : trial.points) {
        point.groups.push_back({.resting = true});
    }
}

} // namespace

CandidateRunner::CandidateRunner(const TuningRequest& request, TrialSource& source, Tuning& tuning,
                                 const TuningObserver& observer)
    : request_(request), source_(source), tuning_(tuning), observer_(observer),
      base_(withTrialsOf(request.experiment, tuning.trialLength)), current_({}, base_), evaluator_(request, current_) {}

void CandidateRunner::begin() {
    show("Preparing the dataset");
    prepared_ = source_.prepare(base_);
    tuning_.stage = TuningStage::Searching;
    while (true) {
        Candidate first = newCandidate({});
        current_.result.environment = prepared_.environment;
        measure(first);
        if (!needsLongerTrials()) {
            break;
        }
        tuning_.trialLength *= 2;
        tuning_.tried.clear();
        secondsATrial_.clear();
        base_ = withTrialsOf(request_.experiment, tuning_.trialLength);
        current_ = newCandidate({});
    }
    markAsBest({});
}

// A group that waited for a lock is starved, which is for the search to mend. Any other group is only slow.
bool CandidateRunner::needsLongerTrials() const {
    const CellResult& cell = current_.cell();
    for (std::size_t group = 0; group < cell.spec.workload.groups.size(); ++group) {
        if (finishedNothing(cell, group) && cell.figures(group)->tally.busyWaits == 0) {
            return request_.budget - source_.elapsed() >= leastBudgetFor(2 * tuning_.trialLength);
        }
    }
    return false;
}

std::vector<std::string> CandidateRunner::unmeasured() const {
    std::vector<std::string> clauses;
    for (const auto& [title, error] : errors_) {
        if (!error.empty()) {
            clauses.push_back(fmt::format("no trial could measure {}: {}", title, error));
        }
    }
    const CellResult& cell = current_.cell();
    for (std::size_t group = 0; group < cell.spec.workload.groups.size(); ++group) {
        if (tuning_.changes.empty() && finishedNothing(cell, group)) {
            clauses.push_back(fmt::format("the group {} finished no operation in trials of {}",
                                          cell.spec.workload.groups[group].name, formatDuration(tuning_.trialLength)));
        }
    }
    if (tuning_.changes.empty() && scoresOf(current_).empty()) {
        clauses.push_back("the current settings did not give a figure for " + tuning_.goalName + " in every trial");
    }
    return clauses;
}

SearchState CandidateRunner::stateOf(const Candidate& candidate) const {
    const Assessment assessment = assess(candidate);
    return {candidate.result.experiment,
            candidate.cell(),
            mayLose(),
            request_.mayLose == Durability::Corruptible,
            assessment.failsOnLocks,
            assessment.walGrowing,
            prepared_.datasetBytes,
            hasTimeToRebuild(prepared_.datasetBytes, request_.budget)};
}

const Candidate* CandidateRunner::failingLike(const Tweaks& changes) const {
    const auto failsAlike = [&](const Candidate& each) {
        return thoseThatBearOnLocks(each.changes) == thoseThatBearOnLocks(changes) && assess(each).failsOnLocks;
    };
    for (const auto& [title, candidate] : candidates_) {
        if (failsAlike(candidate)) {
            return &candidate;
        }
    }
    return failsAlike(current_) ? &current_ : nullptr;
}

int CandidateRunner::trialsUntil(double share) const {
    // The first trial may have had a large file to copy, which later trials are spared.
    const double each = secondsATrial_.size() > 1 ? median(secondsATrial_) : toSeconds(tuning_.trialLength) * 1.4;
    return static_cast<int>(std::max(0.0, toSeconds(request_.budget) * share - toSeconds(source_.elapsed())) /
                            (each * 1.05));
}

void CandidateRunner::runRound(std::vector<Candidate>& candidates) {
    rounds_ += candidates.empty() ? 0 : 1;
    for (const Candidate& each : candidates) {
        CandidateRow& row = rowOf(each.changes);
        row.placing = row.placing == CandidateRow::Placing::Leading ? row.placing : CandidateRow::Placing::Competing;
    }
    for (std::size_t place = 0; place < candidates.size(); ++place) {
        measure(candidates[rounds_ % 2 == 0 ? candidates.size() - 1 - place : place]);
    }
}

TrialRecord CandidateRunner::takeTrial(const Experiment& experiment) {
    const Duration began = source_.elapsed();
    TrialRecord trial = source_.measure(experiment, rounds_);
    // A runner can be killed from outside, which says nothing about the settings. Rows that went missing do.
    if (trial.status == Status::Failed && std::ranges::all_of(trial.checks, &Check::passed)) {
        trial = source_.measure(experiment, rounds_);
    }
    // The budget is for the search. Retakes are wasted on a machine that stays busy, so they stop after one that was.
    while (needsRetaking(trial, experiment.settings) && !lastWasSpoiled_ && trialsUntil(0.95) > 0) {
        const int retakes = trial.retakes + 1;
        trial = source_.measure(experiment, rounds_);
        trial.retakes = retakes;
    }
    secondsATrial_.push_back(toSeconds(source_.elapsed() - began) / (trial.retakes + 1));
    lastWasSpoiled_ = trial.disturbance().has_value();
    return trial;
}

void CandidateRunner::measure(Candidate& candidate) {
    show(candidate.changes.title());
    const TrialRecord& trial =
        candidate.result.cells.front().trials.emplace_back(takeTrial(candidate.result.experiment));
    const bool isCurrent = candidate.changes.size() == 0;
    // Otherwise a disk that fills would veto every candidate.
    if (isCurrent && !trial.error.empty()) {
        throw std::runtime_error("the current settings cannot be measured: " + trial.error);
    }
    const std::string title = candidate.changes.title();
    errors_[title] = trial.error;
    Candidate& whole = isCurrent ? current_ : candidates_.try_emplace(title, candidate.changes, base_).first->second;
    if (trial.status == Status::Completed) {
        whole.result.cells.front().trials.push_back(trial);
    }
    const std::vector<double> values = roundsOf(whole.result, whole.cell(), request_.goal);
    CandidateRow& row = rowOf(candidate.changes);
    ++row.trials;
    row.value = values.empty() ? std::nullopt : std::optional(median(values));
    row.fault = trial.error.empty() ? assess(whole).fault() : trial.error;
}

CandidateRow& CandidateRunner::rowOf(const Tweaks& changes) {
    const auto found = std::ranges::find(tuning_.tried, changes.title(), &CandidateRow::title);
    return found == tuning_.tried.end() ? tuning_.tried.emplace_back(CandidateRow{changes.title()}) : *found;
}

void CandidateRunner::narrowTo(const std::vector<Candidate>& candidates) {
    for (CandidateRow& row : tuning_.tried) {
        if (std::ranges::none_of(candidates,
                                 [&](const Candidate& each) { return each.changes.title() == row.title; })) {
            row.placing = CandidateRow::Placing::Dropped;
        }
    }
}

void CandidateRunner::markAsBest(const Tweaks& changes) {
    narrowTo({});
    rowOf(changes).placing = CandidateRow::Placing::Leading;
}

void CandidateRunner::show(std::string activity) {
    tuning_.activity = std::move(activity);
    tuning_.elapsed = source_.elapsed();
    if (observer_) {
        observer_(tuning_);
    }
}

RatioEstimate CandidateRunner::ratioOf(const Candidate& subject, const Candidate& baseline) const {
    const std::vector<double> ours = roundsOf(subject.result, subject.cell(), request_.goal);
    const std::vector<double> theirs = roundsOf(baseline.result, baseline.cell(), request_.goal);
    return ours.size() == theirs.size() ? pairedRatio(ours, theirs, grainOf(request_.goal, subject.cell()), 0.05)
                                        : RatioEstimate();
}

bool CandidateRunner::beatsInEveryRound(const Candidate& subject, const Candidate& baseline, double margin) const {
    for (std::size_t round = 0; round < subject.cell().trials.size(); ++round) {
        if (!assess(roundOf(subject, round)).beats(assess(roundOf(baseline, round)), margin)) {
            return false;
        }
    }
    return true;
}

bool CandidateRunner::curesInMostRounds(const Candidate& subject, const Candidate& baseline) const {
    const std::size_t rounds = subject.cell().trials.size();
    std::size_t cured = 0;
    for (std::size_t round = 0; round < rounds; ++round) {
        cured += assess(roundOf(subject, round)).hasFewerFaultsThan(assess(roundOf(baseline, round))) ? 1 : 0;
    }
    return 3 * cured >= 2 * rounds && assess(subject).hasFewerFaultsThan(assess(baseline));
}

Result CandidateRunner::resultOf(const Candidate& current, const Candidate& tuned) const {
    Experiment experiment = tuned.changes.preparing(base_);
    experiment.title = "Tuning " + (base_.title.empty() ? "an experiment" : base_.title);
    experiment.question = "Do the tuned settings beat the current ones?";
    experiment.variants = {{"Current"}, {"Tuned"}};
    experiment.variants.back().set = tuned.changes.settingsFor(base_);
    experiment.axes = {{Key::variant(), {"Current", "Tuned"}}};
    experiment.compares = true;
    experiment.compareMetric = request_.goal;
    experiment.settings.set(Key::of(Section::Run, "rounds"),
                            std::max<std::int64_t>(1, std::ssize(tuned.cell().trials)));

    Result result = Result::planned(experiment);
    result.environment = prepared_.environment;
    result.startedAt = wallTimeNow();
    for (std::size_t index = 0; const Candidate* candidate : {&current, &tuned}) {
        std::vector<TrialRecord>& trials = result.cells[index++].trials = candidate->cell().trials;
        for (int round = 0; TrialRecord & trial : trials) {
            trial.round = round++;
            if (trial.tallies.size() < experiment.groups.size()) {
                addIdleGroup(trial);
            }
        }
    }
    result.conclude(Status::Completed);
    return result;
}

} // namespace pragmascope
