#include "core/result/comparison.h"

#include <algorithm>
#include <cmath>

namespace pragmascope {

Comparison compare(const Result& result, std::size_t baseline, std::size_t cell) {
    Comparison comparison{baseline, cell, result.experiment.headlineMetric()};
    double logSum = 0;
    bool defined = true;
    for (const TrialRecord* ours : result.cells[cell].counted()) {
        for (const TrialRecord* theirs : result.cells[baseline].counted()) {
            if (ours->round != theirs->round) {
                continue;
            }
            ++comparison.rounds;
            const double numerator = result.valueOf(comparison.metric, result.cells[cell], *ours).value_or(0);
            const double denominator = result.valueOf(comparison.metric, result.cells[baseline], *theirs).value_or(0);
            defined = defined && numerator > 0 && denominator > 0;
            logSum += defined ? std::log(numerator / denominator) : 0;
        }
    }
    if (defined && comparison.rounds > 0) {
        comparison.ratio = std::exp(logSum / comparison.rounds);
    }
    return comparison;
}

std::vector<Comparison> comparisonsOf(const Result& result) {
    std::vector<Comparison> comparisons;
    for (std::size_t cell = 0; cell < result.cells.size(); ++cell) {
        if (const auto baseline = result.cells[cell].cell.baseline) {
            if (Comparison comparison = compare(result, *baseline, cell); comparison.rounds > 0) {
                comparisons.push_back(std::move(comparison));
            }
        }
    }
    return comparisons;
}

namespace {

TrialSpec withoutIdleSettings(TrialSpec trial) {
    const auto hasSeveralStatements = [](const OperationSpec& operation) {
        return operation.sql.size() > 1 || operation.sql.front().text.find(';') != std::string::npos;
    };
    const bool anyPause = std::ranges::any_of(trial.operations, hasSeveralStatements);
    for (GroupSpec& group : trial.workload.groups) {
        BusyPolicy& busy = group.busy;
        group.pace.arrivals = group.pace.rate ? group.pace.arrivals : Arrivals::Even;
        group.transaction.pause = anyPause || group.transaction.batch > 1 ? group.transaction.pause : 0s;
        busy.handler = group.pragma("busy_timeout").value_or(0) == PragmaValue(0) ? BusyHandler::Backoff : busy.handler;
        busy.interval = busy.handler == BusyHandler::Fixed ? busy.interval : 0s;
        busy.retryDelay = busy.retries > 0 ? busy.retryDelay : 0s;
    }
    return trial;
}

Durability durabilityUnder(const Value& journal, const Value& level) {
    if (level == Value("off") || journal == Value("off") || journal == Value("memory")) {
        return Durability::Corruptible;
    }
    if (level == Value("normal")) {
        return journal == Value("wal") ? Durability::RecentCommits : Durability::SmallRisk;
    }
    // Only DELETE commits by unlinking a file, which FULL does not sync.
    return journal == Value("delete") && level == Value("full") ? Durability::LastCommit : Durability::Durable;
}

} // namespace

bool ranTheSameTrial(const CellResult& one, const CellResult& other) {
    return withoutIdleSettings(one.spec) == withoutIdleSettings(other.spec);
}

std::optional<Durability> durabilityOf(const CellResult& cell) {
    std::optional<Durability> weakest;
    const auto& groups = cell.spec.workload.groups;
    for (std::size_t group = 0; group < groups.size() && !cell.counted().empty(); ++group) {
        if (groups[group].does(Activity::Write) && !groups[group].idle()) {
            weakest =
                std::max(weakest.value_or(Durability::Durable),
                         durabilityUnder(cell.effective(group, "journal_mode"), cell.effective(group, "synchronous")));
        }
    }
    return weakest;
}

std::string_view describe(Durability durability) {
    switch (durability) {
    case Durability::Durable:
        return "keeps every commit";
    case Durability::LastCommit:
        return "can lose its last commit";
    case Durability::RecentCommits:
        return "can lose recent commits";
    case Durability::SmallRisk:
        return "has a small risk of corruption";
    case Durability::Corruptible:
        break;
    }
    return "can be corrupt";
}

} // namespace pragmascope
