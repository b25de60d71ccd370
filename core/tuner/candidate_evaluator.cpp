#include "core/tuner/candidate_evaluator.h"

#include "core/result/comparison.h"
#include "core/sql/own_sql.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pragmascope {
namespace {

constexpr double worstScore = -100;

bool counts(const GroupSpec& group) {
    return !group.idle() &&
           !std::ranges::all_of(group.mix, [](const Share& each) { return each.activity == Activity::Checkpoint; });
}

/// Describes the failures of the group that has the largest share of them.
struct WorstFailures {
    double share = 0;
    std::string clause{};
    bool anyOnLocks = false; ///< Some group, not only the worst, failed with SQLITE_BUSY.
};

WorstFailures worstFailuresOf(const CellResult& cell) {
    WorstFailures worst;
    for (std::size_t group = 0; const GroupSpec& spec : cell.spec.workload.groups) {
        const auto figures = cell.figures(group++);
        if (!figures || !counts(spec) || figures->tally.errors() == 0) {
            continue;
        }
        const Tally& tally = figures->tally;
        worst.anyOnLocks = worst.anyOnLocks || tally.busyErrors() > 0;
        const double share =
            static_cast<double>(tally.errors()) / static_cast<double>(tally.errors() + tally.successes);
        if (share > worst.share) {
            worst.share = share;
            worst.clause = fmt::format("{} of the operations of {} failed with {}", formatShare(share), spec.name,
                                       std::ranges::max_element(tally.failures, {}, &Failures::count)->code);
        }
    }
    return worst;
}

const OperationSpec* readThenWriteIn(const TrialSpec& trial, const std::string& name) {
    const OperationSpec& operation = *std::ranges::find(trial.operations, name, &OperationSpec::name);
    for (const std::string& step : operation.steps) {
        if (const OperationSpec* found = readThenWriteIn(trial, step)) {
            return found;
        }
    }
    return readsBeforeWriting(operation) ? &operation : nullptr;
}

// Returns a clause on what SQLite's rules make fail as soon as two writers meet, or nothing.
std::string failureWhenWritersMeet(const CellResult& cell) {
    int writers = 0;
    std::string clause;
    for (std::size_t index = 0; const GroupSpec& group : cell.spec.workload.groups) {
        const bool waits = cell.effectiveNumber(index++, "busy_timeout") > 0;
        if (group.idle() || !group.does(Activity::Write)) {
            continue;
        }
        const bool queues = group.connection == ConnectionMode::QueuedWrites;
        writers += group.processes.value_or(1) * (queues ? 1 : group.connectionsInAProcess());
        for (const Share& share : group.busy.retries == 0 ? group.mix : std::vector<Share>()) {
            const OperationSpec* upgrade = readThenWriteIn(cell.spec, share.operation);
            if (upgrade && group.transaction.begin == BeginMode::Deferred) {
                clause = upgrade->name + " reads and then writes, so it fails at once whenever it meets another writer";
            } else if (!waits && clause.empty()) {
                clause = group.name + " has no busy timeout, so a write fails whenever it meets another";
            }
        }
    }
    return writers > 1 ? clause : "";
}

bool hasCheckpointer(const CellResult& cell) {
    return std::ranges::any_of(cell.spec.workload.groups, [](const GroupSpec& group) {
        return !group.idle() && group.does(Activity::Checkpoint);
    });
}

// Returns the WAL size at which a checkpoint is due. Without automatic ones, or with a checkpointer, it is 1000 pages.
std::int64_t dueWalBytesOf(const CellResult& cell) {
    const std::int64_t pages = cell.effectiveNumber(0, "wal_autocheckpoint");
    return (pages == 0 || hasCheckpointer(cell) ? 1000 : pages) * cell.effectiveNumber(0, "page_size");
}

// Whether the WAL ended well past `dueBytes`, did not shrink in the trial's second half, and was still growing.
bool grows(const TrialRecord& trial, std::int64_t dueBytes) {
    if (trial.reachedDiskLimit || trial.points.size() < 2) {
        return trial.reachedDiskLimit;
    }
    const auto middle = trial.points.begin() + (std::ssize(trial.points) - 1) / 2;
    return trial.walEndBytes > 2 * dueBytes && trial.walEndBytes > middle->walBytes + middle->walBytes / 5 &&
           std::ranges::is_sorted(middle, trial.points.end(), {}, &Point::walBytes);
}

bool walGrows(const CellResult& cell) {
    const auto trials = cell.counted();
    return 2 * std::ranges::count_if(trials,
                                     [&](const TrialRecord* each) { return grows(*each, dueWalBytesOf(cell)); }) >
           std::ssize(trials);
}

} // namespace

bool moreIsBetter(const Metric& metric) {
    return metric.field && metric.field->moreIsBetter();
}

Candidate::Candidate(Tweaks tried, const Experiment& base)
    : changes(std::move(tried)), result(Result::planned(changes.appliedTo(base))) {}

std::string Assessment::fault() const {
    if (!vetoes.empty()) {
        return vetoes.front();
    }
    return breaches.empty() ? "" : breaches.front();
}

bool Assessment::hasFewerFaultsThan(const Assessment& other) const {
    const auto faults = [](const Assessment& each) { return std::pair(each.vetoes.size(), each.breaches.size()); };
    return faults(*this) < faults(other) ||
           (faults(*this) == faults(other) && other.failureShare > 0.02 && failureShare < other.failureShare / 3);
}

bool Assessment::beats(const Assessment& other, double margin) const {
    return hasFewerFaultsThan(other) || (!other.hasFewerFaultsThan(*this) && score > other.score + margin);
}

CandidateEvaluator::CandidateEvaluator(const TuningRequest& request, const Candidate& current)
    : request_(request), current_(current),
      failuresAllowed_(std::ranges::any_of(request.requirements, [](const Requirement& each) {
          return each.metric().field &&
                 (each.metric().field->name == "failed" || each.metric().field->name == "busy_errors");
      })) {}

Durability CandidateEvaluator::mayLose() const {
    return request_.mayLose.value_or(durabilityOf(current_.cell()).value_or(Durability::Durable));
}

Assessment CandidateEvaluator::assess(const Candidate& candidate) const {
    const CellResult& cell = candidate.cell();
    const WorstFailures failures = failuresAllowed_ ? WorstFailures() : worstFailuresOf(cell);
    Assessment assessment{.failureShare = failures.share, .failsOnLocks = failures.anyOnLocks, .score = worstScore};
    if (!cell.error().empty() || cell.counted().empty()) {
        assessment.vetoes.push_back(cell.error().empty() ? "it was not measured" : cell.error());
        return assessment;
    }
    // One trial of the current settings can differ from their others, but only by chance.
    const bool isCurrent = candidate.changes.size() == 0;
    if (assessment.failureShare > 0) {
        assessment.breaches.push_back(failures.clause);
        if (!isCurrent && assessment.failureShare > 2 * worstFailuresOf(current_.cell()).share) {
            assessment.vetoes.push_back(assessment.breaches.back());
        }
    }
    // At a light load, a trial can end before two writers have met.
    if (std::string certain = failureWhenWritersMeet(cell);
        !certain.empty() && assessment.failureShare == 0 && !failuresAllowed_) {
        assessment.breaches.push_back(std::move(certain));
        assessment.failsOnLocks = true;
    }
    for (const Requirement& requirement : request_.requirements) {
        std::ranges::move(requirement.breachesIn(candidate.result), std::back_inserter(assessment.breaches));
    }
    if (const auto durability = durabilityOf(cell); durability > mayLose()) {
        (durability > durabilityOf(current_.cell()) ? assessment.vetoes : assessment.breaches)
            .push_back(fmt::format("after a power cut the database {}", describe(*durability)));
    }
    if (!isCurrent) {
        checkOtherGroups(candidate, assessment);
    }
    checkWal(candidate, assessment);
    if (const std::vector<double> scores = scoresOf(candidate); !scores.empty()) {
        assessment.score = std::reduce(scores.begin(), scores.end()) / static_cast<double>(scores.size());
    }
    return assessment;
}

std::vector<double> CandidateEvaluator::scoresOf(const Candidate& candidate) const {
    std::vector<double> scores = roundsOf(candidate.result, candidate.cell(), request_.goal);
    if (scores.empty() || scores.size() != candidate.cell().counted().size()) {
        return {};
    }
    const double least =
        grainOf(request_.goal, candidate.cell()).step / (request_.goal.measure() == Measure::Milliseconds ? 1e4 : 2);
    for (double& score : scores) {
        score = std::log(std::max(score, least)) * (moreIsBetter(request_.goal) ? 1 : -1);
    }
    return scores;
}

void CandidateEvaluator::checkOtherGroups(const Candidate& candidate, Assessment& assessment) const {
    // Where operations fail today, the other groups have been enjoying the room that this left them.
    const double leastShare = worstFailuresOf(current_.cell()).share > 0 ? 0.25 : 0.75;
    const std::vector<GroupSpec>& groups = current_.cell().spec.workload.groups;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const auto before = current_.cell().figures(group);
        const auto after = candidate.cell().figures(group);
        const bool isTheGoal =
            groups[group].name == request_.goal.group && request_.goal.operation.empty() && moreIsBetter(request_.goal);
        if (!counts(groups[group]) || isTheGoal || !before || !after) {
            continue;
        }
        // A slow group's count moves by an operation or two with where the trial happens to end.
        const double slack = 2 / toSeconds(*candidate.cell().spec.duration);
        if (after->opsPerSecond + slack < before->opsPerSecond * leastShare) {
            assessment.vetoes.push_back(fmt::format("it starves {}, at {} a second instead of {}", groups[group].name,
                                                    formatNumber(after->opsPerSecond),
                                                    formatNumber(before->opsPerSecond)));
            const Metric rate{groups[group].name, &fieldNamed("ops_per_s")};
            const RatioEstimate estimate =
                unpairedRatio(roundsOf(candidate.result, candidate.cell(), rate),
                              roundsOf(current_.result, current_.cell(), rate), grainOf(rate, candidate.cell()), 0.01);
            assessment.starvesByChance = estimate.verdict != Verdict::Lower;
        }
    }
}

void CandidateEvaluator::checkWal(const Candidate& candidate, Assessment& assessment) const {
    const CellResult& cell = candidate.cell();
    assessment.walGrowing = walGrows(cell);
    if (assessment.walGrowing) {
        assessment.breaches.emplace_back("the WAL keeps growing");
    }
    // A checkpoint that the trial never got to would look free.
    const std::int64_t due = dueWalBytesOf(cell);
    const bool putsItOff =
        candidate.changes.find(TweakKind::Checkpointing) || candidate.changes.find(TweakKind::PageSize);
    const bool writes = durabilityOf(cell).has_value();
    if (putsItOff && writes && cell.effective(0, "journal_mode") == Value("wal") && !hasCheckpointer(cell) &&
        due > dueWalBytesOf(current_.cell()) && cell.walBytes() < due &&
        cell.walBytes() > dueWalBytesOf(current_.cell())) {
        assessment.vetoes.emplace_back("its first checkpoint lies beyond the trial, so its cost was not seen");
        assessment.hidesACost = assessment.vetoes.size() == 1;
    }
}

} // namespace pragmascope
