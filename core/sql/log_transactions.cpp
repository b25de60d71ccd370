#include "core/sql/log_transactions.h"

#include "core/sql/log_overlaps.h"
#include "core/sql/log_steps.h"
#include "core/support/format.h"
#include "core/support/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace pragmascope {
namespace {

bool isOfKind(const LogStep* step, LogStep::Kind kind) {
    return step->kind == kind;
}

struct WorkerLog {
    WorkerSteps steps;
    bool isSerial = false;
};

std::vector<WorkerLog> splitByWorker(std::span<const LogStep> steps, std::span<const LogWorker> workers) {
    std::vector<WorkerLog> logs;
    std::unordered_map<std::string_view, std::size_t> places;
    const LogWorker unnamed;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const LogWorker& worker = at < workers.size() ? workers[at] : unnamed;
        if (steps[at].isQuery() || steps[at].isEnd() || steps[at].kind == LogStep::Kind::Begin) {
            const auto [place, isNew] = places.try_emplace(worker.name, logs.size());
            (isNew ? logs.emplace_back(WorkerLog{{}, worker.isSerial}) : logs[place->second])
                .steps.push_back(&steps[at]);
        }
    }
    return logs;
}

// A number in a prefix may be a line number or a counter. Split by that, a BEGIN is parted from its queries.
bool partsTransactions(std::span<const WorkerLog> logs) {
    std::int64_t begins = 0;
    std::int64_t parted = 0;
    for (const WorkerLog& log : logs) {
        for (std::size_t at = 0; at < log.steps.size(); ++at) {
            if (isOfKind(log.steps[at], LogStep::Kind::Begin)) {
                ++begins;
                parted += at + 1 == log.steps.size() || isOfKind(log.steps[at + 1], LogStep::Kind::Begin) ? 1 : 0;
            }
        }
    }
    return parted == begins && begins > 0;
}

// SQLAlchemy ends a session that only read with a ROLLBACK. SQLite saw no transaction, so it overlaps with none.
// Its BEGIN is taken to be the latest one, which can only make the other transactions seem to start too early.
WorkerSteps withoutImplicitRollbacks(WorkerSteps steps) {
    std::vector<const LogStep**> begins;
    for (const LogStep*& step : steps) {
        if (step->sql == implicitBegin) {
            begins.push_back(&step);
        } else if (isOfKind(step, LogStep::Kind::Rollback) && !begins.empty()) {
            *begins.back() = step = nullptr;
            begins.pop_back();
        }
    }
    std::erase(steps, nullptr);
    return steps;
}

WorkerSteps withImplicitBeginsDelayed(const WorkerSteps& steps) {
    WorkerSteps result;
    WorkerSteps delayed;
    for (const LogStep* step : steps) {
        if (step->sql == implicitBegin) {
            delayed.push_back(step);
            continue;
        }
        if (!isOfKind(step, LogStep::Kind::Read)) {
            std::ranges::copy(std::exchange(delayed, {}), std::back_inserter(result));
        }
        result.push_back(step);
    }
    return result;
}

// Leaving the reading sessions out gives fewer overlaps, but more reads that could be anyone's. Either can win.
UnmixedSteps unmixSessions(std::span<const WorkerSteps> workers) {
    UnmixedSteps asLogged = unmix(workers);
    UnmixedSteps asRun = unmix(mapped(
        workers, [](const WorkerSteps& steps) { return withImplicitBeginsDelayed(withoutImplicitRollbacks(steps)); }));
    return std::move(asRun.doubtfulWrites < asLogged.doubtfulWrites ? asRun : asLogged);
}

class TransactionSorter {
public:
    explicit TransactionSorter(const QueryLog& log) : format_(log.format), steps_(stepsOf(log.statements)) {
        workers_ = splitByWorker(steps_, log.workers);
        if (partsTransactions(workers_)) {
            workers_ = splitByWorker(steps_, {});
        }
    }

    LoggedTransactions sort() {
        takeOthers();
        if (std::ranges::none_of(steps_, &LogStep::isEnd)) {
            sortWithoutEnds();
        } else {
            sortWithEnds();
        }
        // The groups of several workers are put back in the order of the log.
        std::ranges::stable_sort(groups_, {}, [](const StepGroup& group) { return group.queries.front(); });
        for (const StepGroup& group : groups_) {
            take(group);
        }
        explain();
        return std::move(result_);
    }

private:
    void takeOthers() {
        std::unordered_set<std::string_view> pragmas;
        for (const LogStep& step : steps_) {
            result_.others += step.kind == LogStep::Kind::Pragma || step.kind == LogStep::Kind::Other ? 1 : 0;
            if (step.kind == LogStep::Kind::Pragma && pragmas.insert(step.sql).second) {
                result_.pragmas.emplace_back(step.sql);
            }
        }
    }

    void sortWithEnds() {
        std::vector<WorkerSteps> mixed;
        std::vector<WorkerSteps> doubtful;
        for (WorkerLog& worker : workers_) {
            if (hasOverlaps(worker.steps)) {
                mixed.push_back(std::move(worker.steps));
            } else if (worker.isSerial) {
                readInOrder(worker.steps);
            } else {
                doubtful.push_back(std::move(worker.steps));
            }
        }
        if (hasStrayReads(doubtful)) {
            std::ranges::move(doubtful, std::back_inserter(mixed));
        } else {
            std::ranges::for_each(doubtful, [&](const WorkerSteps& steps) { readInOrder(steps); });
        }
        UnmixedSteps unmixed = format_ == LogFormat::SqlAlchemy ? unmixSessions(mixed) : unmix(mixed);
        std::ranges::move(unmixed.groups, std::back_inserter(groups_));
        if (!mixed.empty() && hasBegins()) {
            const std::string writes =
                fmt::format(", including {} that may have been in one", formatCount(unmixed.doubtfulWrites, "write"));
            assume(fmt::format("The log seems to mix workers without saying which ran what. Only transactions that "
                               "also recur with no overlap are kept ({}). All else is taken singly{}. Log the process "
                               "and the thread to be sure.",
                               formatCount(unmixed.transactions), unmixed.doubtfulWrites > 0 ? writes : ""));
        }
    }

    void readInOrder(const WorkerSteps& steps) {
        StepGroup open;
        for (const LogStep* step : steps) {
            if (step->isQuery()) {
                open.queries.push_back(step);
            }
            if (!step->isQuery() || !open.begin) {
                const auto writes = [](const LogStep* each) { return isOfKind(each, LogStep::Kind::Write); };
                rolledBack_ += isOfKind(step, LogStep::Kind::Rollback) && std::ranges::any_of(open.queries, writes);
                add(std::exchange(open, {.begin = isOfKind(step, LogStep::Kind::Begin) ? step : nullptr}));
            }
        }
        // People leave the last COMMIT out of a file of SQL, but a log without it was cut.
        if (format_ == LogFormat::Sql || open.queries.empty()) {
            add(std::move(open));
        } else {
            ++unfinished_;
            addSingly(open.queries);
        }
    }

    void sortWithoutEnds() {
        if (format_ != LogFormat::Django || !hasBegins()) {
            std::ranges::for_each(workers_, [&](const WorkerLog& worker) { readInOrder(worker.steps); });
            return;
        }
        std::vector<WorkerSteps> ended;
        bool isMixed = false;
        for (const WorkerLog& worker : workers_) {
            ended.push_back(withAssumedCommits(worker.steps));
            isMixed = isMixed || (!worker.isSerial &&
                                  (hasAdjacentBegins(worker.steps) || hasStrayReads(std::span(ended).last(1))));
        }
        if (isMixed) {
            assume("The log has no COMMIT, as before Django 4.2, and mixes workers without saying which ran what. "
                   "Each statement is taken singly. Log the process and the thread to keep the transactions.");
            std::ranges::for_each(workers_, [&](const WorkerLog& worker) { addSingly(worker.steps); });
            return;
        }
        assume("The log has no COMMIT, as before Django 4.2. A transaction is taken to end with its first run of "
               "writes, and what follows to run outside it.");
        std::ranges::for_each(ended, [&](const WorkerSteps& steps) { readInOrder(steps); });
    }

    // With no COMMIT, an overlap shows only as a BEGIN straight after another.
    static bool hasAdjacentBegins(const WorkerSteps& steps) {
        return std::ranges::adjacent_find(steps, [](const LogStep* first, const LogStep* second) {
                   return !first->isQuery() && !second->isQuery();
               }) != steps.end();
    }

    // A BEGIN that no write follows is dropped, since nothing tells how many of the reads were its own.
    static WorkerSteps withAssumedCommits(const WorkerSteps& steps) {
        static constexpr LogStep commit{LogStep::Kind::Commit};
        const auto isRead = [](const LogStep* step) { return isOfKind(step, LogStep::Kind::Read); };
        const auto isWrite = [](const LogStep* step) { return isOfKind(step, LogStep::Kind::Write); };
        WorkerSteps ended;
        for (auto at = steps.begin(); at != steps.end();) {
            if ((*at)->isQuery()) {
                ended.push_back(*at++);
                continue;
            }
            const auto firstWrite = std::find_if_not(at + 1, steps.end(), isRead);
            const auto end = std::find_if_not(firstWrite, steps.end(), isWrite);
            ended.insert(ended.end(), end == firstWrite ? at + 1 : at, end);
            if (end != firstWrite) {
                ended.push_back(&commit);
            }
            at = end;
        }
        return ended;
    }

    void add(StepGroup group) {
        if (!group.queries.empty()) {
            groups_.push_back(std::move(group));
        }
    }

    void addSingly(const WorkerSteps& steps) {
        for (const LogStep* step : steps) {
            if (step->isQuery()) {
                add({{step}});
            }
        }
    }

    void take(const StepGroup& group) {
        const bool beginsLate = group.begin && group.begin->sql == implicitBegin;
        LoggedTransaction transaction{.begin = group.begin ? std::optional(group.begin->mode) : std::nullopt};
        for (const LogStep* query : group.queries) {
            if (beginsLate && transaction.statements.empty() && isOfKind(query, LogStep::Kind::Read)) {
                result_.all.push_back({{std::string(query->sql)}});
            } else {
                transaction.statements.emplace_back(query->sql);
            }
        }
        if (!transaction.statements.empty()) {
            result_.all.push_back(std::move(transaction));
        }
    }

    void explain() {
        if (std::ranges::count(steps_, implicitBegin, &LogStep::sql) > 0) {
            assume("SQLAlchemy's \"BEGIN (implicit)\" is taken to begin at the first write, as Python's sqlite3 module "
                   "does by default. Reads before that run alone.");
        }
        if (unfinished_ > 0) {
            assume(fmt::format("The log does not hold the end of {}, whose statements are taken singly.",
                               formatCount(unfinished_, "transaction")));
        }
        if (rolledBack_ > 0) {
            assume(fmt::format("Taken as committed: {} that the log shows to be rolled back.",
                               formatCount(rolledBack_, "transaction")));
        }
        const bool hidesBegins = format_ == LogFormat::Gorm || format_ == LogFormat::Laravel ||
                                 format_ == LogFormat::EfCore || std::ranges::any_of(steps_, &LogStep::isEnd);
        if (hidesBegins && !hasBegins() && std::ranges::count(steps_, LogStep::Kind::Write, &LogStep::kind) > 0) {
            assume(fmt::format("This {} log does not show where transactions begin, so each statement is taken singly.",
                               nameOf(format_)));
        }
    }

    bool hasBegins() const { return std::ranges::count(steps_, LogStep::Kind::Begin, &LogStep::kind) > 0; }
    void assume(std::string sentence) { result_.assumptions.push_back(std::move(sentence)); }

    LogFormat format_;
    std::vector<LogStep> steps_;
    std::vector<WorkerLog> workers_;
    std::vector<StepGroup> groups_;
    std::int64_t unfinished_ = 0;
    std::int64_t rolledBack_ = 0;
    LoggedTransactions result_;
};

} // namespace

LoggedTransactions transactionsOf(const QueryLog& log) {
    return TransactionSorter(log).sort();
}

} // namespace pragmascope
