#include "core/lessons/refusals.h"

#include "core/lessons/phrases.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

namespace pragmascope::sandbox {
namespace {

struct Obstacle {
    std::string fact;   ///< For example, "A holds the write lock".
    std::string remedy; ///< For example, "A has committed or rolled back".
    bool isWriter = false;
};

template <class Test>
std::vector<std::string> othersThat(const Moment& moment, Test test) {
    std::vector<std::string> names;
    for (const ConnectionState& each : moment.after->connections) {
        if (each.name != moment.step.connection && test(each)) {
            names.push_back(each.name);
        }
    }
    return names;
}

// `one` and `many` are the verb's two forms.
std::string clause(const std::vector<std::string>& names, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", namesOf(names), names.size() == 1 ? one : many);
}

std::optional<Obstacle> writerInTheWay(const Moment& moment) {
    const auto writers = othersThat(moment, [](const ConnectionState& each) {
        return each.locks.write || each.locks.checkpoint || each.locks.level > HeldLock::Shared;
    });
    if (writers.empty()) {
        return std::nullopt;
    }
    // A checkpoint may itself be waiting for a writer, and is then in the way of other checkpoints only.
    const bool checkpoints = verbOf(moment.step) == Verb::Checkpoint;
    const auto nearest = std::ranges::max_element(writers, {}, [&](const std::string& each) {
        const Locks& locks = moment.after->connection(each)->locks;
        return checkpoints ? locks.checkpoint : locks.write;
    });
    const ConnectionState& holder = *moment.after->connection(*nearest);
    const std::string& name = holder.name;
    const std::string ends = name + " has committed or rolled back";
    if (holder.locks.checkpoint) {
        return {{name + (holder.locks.write ? " holds the write lock for a checkpoint" : " is running a checkpoint"),
                 "that checkpoint has ended", true}};
    }
    if (holder.locks.write) {
        return {{name + " holds the write lock", ends, true}};
    }
    if (holder.locks.level == HeldLock::Reserved) {
        return {{name + " holds RESERVED, which only one connection can", ends, true}};
    }
    if (holder.locks.level == HeldLock::Pending) {
        return {{name + " holds PENDING, which turns everyone new away while it waits to commit", ends, true}};
    }
    return {{name + " holds EXCLUSIVE, which shuts everyone else out",
             holder.inTransaction && !moment.after->walMode ? ends : name + " has closed", true}};
}

std::optional<Obstacle> readersInTheWayOfACheckpoint(const Moment& moment) {
    const State& state = *moment.after;
    const bool unfinished = state.log.backfilled < state.log.committed;
    const auto readers = othersThat(moment, [&](const ConnectionState& each) {
        const auto& read = each.locks.read;
        return read && (unfinished ? read->slot == 0 || read->mark == state.log.backfilled : read->slot > 0);
    });
    if (readers.empty()) {
        return std::nullopt;
    }
    const ReadLock& read = *state.connection(readers.front())->locks.read;
    std::string what = " the WAL, so the WAL cannot restart";
    if (unfinished) {
        what = read.slot == 0 ? " the database file alone, which must stay as it is"
                              : " and may need the pages as they were at frame " + formatCount(read.mark);
    }
    return {{clause(readers, "is still reading", "are still reading") + what,
             clause(readers, "has", "have") + " finished"}};
}

bool changesJournalMode(const Step& step) {
    return verbOf(step) == Verb::Pragma && lowercase(step.text).find("journal_mode") != std::string::npos;
}

std::optional<Obstacle> obstacleOf(const Moment& moment) {
    // Leaving WAL mode takes more than the write lock.
    if (auto writer = writerInTheWay(moment); writer && !(moment.after->walMode && changesJournalMode(moment.step))) {
        return writer;
    }
    if (verbOf(moment.step) == Verb::Checkpoint) {
        return readersInTheWayOfACheckpoint(moment);
    }
    const auto sharers = othersThat(moment, [](const auto& each) { return each.locks.level >= HeldLock::Shared; });
    if (sharers.empty()) {
        return std::nullopt;
    }
    if (moment.after->walMode) {
        return {{clause(sharers, "has", "have") + " the database open, and this step needs the database to itself",
                 clause(sharers, "has", "have") + " closed"}};
    }
    return {{clause(sharers, "holds", "hold") + " SHARED, and writing the file takes EXCLUSIVE",
             clause(sharers, "has", "have") + " finished reading"}};
}

std::string wayToStartAgain(const Moment& moment) {
    const ConnectionState* self = moment.after->connection(moment.step.connection);
    if (!self || !self->unfinishedSelect) {
        return "Roll back, and start again with BEGIN IMMEDIATE.";
    }
    return self->inTransaction ? "Finish the SELECT, roll back, and start again with BEGIN IMMEDIATE."
                               : "Finish the SELECT first, and then write.";
}

std::string explainBusy(const Moment& moment, const Obstacle& obstacle) {
    const Outcome& outcome = *moment.outcome;
    const std::string& name = moment.step.connection;
    if (outcome.waited > 0s) {
        return fmt::format("{}. {} gave up after {}. The step would work once {}.", obstacle.fact, name,
                           formatDuration(outcome.waited), obstacle.remedy);
    }
    if (changesJournalMode(moment.step) && (obstacle.isWriter || moment.after->walMode)) {
        const char* why = moment.after->walMode
                              ? "SQLite tries for that lock only once"
                              : "A change of the journal mode reads the file before it writes, and SQLite never lets a "
                                "reader wait for a writer";
        return fmt::format("{}. {}, so {} fails at once, whatever its busy timeout. Try again once {}.", obstacle.fact,
                           why, name, obstacle.remedy);
    }
    if (outcome.wasReading && obstacle.isWriter) {
        return fmt::format("{}. {} is already reading, so no timeout makes it wait. {}", obstacle.fact, name,
                           wayToStartAgain(moment));
    }
    const ConnectionState* self = moment.after->connection(name);
    if (self && self->locks.level == HeldLock::Pending) {
        return fmt::format("{}. {} keeps PENDING, and can commit once {}.", obstacle.fact, name, obstacle.remedy);
    }
    const bool timeoutHelps = self && self->timeout == 0s && verbOf(moment.step) != Verb::Pragma;
    return fmt::format("{}. The step would work once {}{}.", obstacle.fact, obstacle.remedy,
                       timeoutHelps ? ", and with a busy timeout " + name + " would wait for that" : "");
}

std::string reasonFor(const Moment& moment) {
    const Outcome& outcome = *moment.outcome;
    const std::string& name = moment.step.connection;
    std::string message = capitalised(shortened(outcome.message, 200)) + ".";
    const ConnectionState* self = moment.after->connection(name);
    if (outcome.code == "SQLITE_BUSY_SNAPSHOT") {
        return fmt::format(
            "Another connection has committed since {} began to read, and a write must start from the newest "
            "data. No wait or retry can help. {}",
            name, wayToStartAgain(moment));
    }
    if (const auto obstacle = outcome.code.starts_with("SQLITE_BUSY") ? obstacleOf(moment) : std::nullopt) {
        return explainBusy(moment, *obstacle);
    }
    if (outcome.code.starts_with("SQLITE_LOCKED") && self) {
        return fmt::format("{}'s own {} is in the way. End it first, or use another connection.", name,
                           self->unfinishedSelect ? "unfinished SELECT" : "transaction");
    }
    if (outcome.code == "SQLITE_FULL") {
        return fmt::format("{} A file of the sandbox can have {} MiB at most. If none is that large, the disk is full.",
                           message, largestFile >> 20);
    }
    if (outcome.code.ends_with("NOMEM")) {
        return fmt::format("{} The sandbox can have {} MiB at most.", message, mostMemory >> 20);
    }
    return message;
}

} // namespace

std::string explainRefusal(const Moment& moment) {
    const Outcome& outcome = *moment.outcome;
    if (outcome.code == codeKilled) {
        return fmt::format("{}'s statement never ended: the process died first, and every connection with it.",
                           moment.step.connection);
    }
    const ConnectionState* was = moment.before->connection(moment.step.connection);
    // A COMMIT that waits has already left its transaction, as far as SQLite tells.
    const bool lostTransaction = outcome.effects.rolledBack && was &&
                                 (was->inTransaction || verbOf(moment.step) == Verb::Commit) &&
                                 !moment.after->connection(moment.step.connection)->inTransaction;
    const bool keptSome = outcome.effects.committed && (moment.after->log.committed > moment.before->log.committed ||
                                                        outcome.effects.pagesWritten > 0);
    return fmt::format("{}: {}{}{}", outcome.guarded ? "Refused by the sandbox" : outcome.code, reasonFor(moment),
                       lostTransaction ? " Its whole transaction was rolled back." : "",
                       keptSome ? " What the step had committed before that stays." : "");
}

std::string explainWait(const Moment& moment) {
    const auto obstacle = obstacleOf(moment);
    return fmt::format("{}. {}'s busy handler sleeps and tries again until {}, or its timeout ends.",
                       obstacle ? obstacle->fact : "A lock was taken", moment.step.connection,
                       obstacle ? obstacle->remedy : "it is free");
}

std::string explainShortCheckpoint(const Moment& moment) {
    const Log& log = moment.after->log;
    const bool anotherRuns = !othersThat(moment, [](const auto& each) { return each.locks.checkpoint; }).empty();
    auto obstacle =
        log.backfilled < log.committed && !anotherRuns ? readersInTheWayOfACheckpoint(moment) : std::nullopt;
    obstacle = obstacle ? obstacle : obstacleOf(moment);
    return obstacle ? fmt::format("{}. A checkpoint can do the rest once {}.", obstacle->fact, obstacle->remedy) : "";
}

} // namespace pragmascope::sandbox
