#pragma once

// What each statement cost, and which statement held the lock that another waited for.
//
// A waiting connection looks at the holder each time that it is refused, and books the sleep that follows to what it
// saw. Those moments have nothing to do with the holder's work, so the bookings add up to a fair picture of it.

#include "core/protocol/observations.h"
#include "core/protocol/probe_tally.h"

#include <map>

namespace pragmascope {

/// A value from zero up is a position among an operation's statements. The named ones are what a worker adds.
enum class StatementId : std::int16_t { Open = -4, Close, Begin, Commit, First };

/// A script's statements from this position on are counted as one.
constexpr StatementId lastStatement{999};

/// One statement of one operation, as one group runs it.
struct alignas(4) Site {
    std::uint8_t group = 0;
    std::uint8_t operation = 0; ///< An index into TrialSpec::operations. In a request it names the step.
    StatementId statement = StatementId::First;

    bool isOfTheSameOperationAs(const Site& other) const {
        return group == other.group && operation == other.operation;
    }
    auto operator<=>(const Site&) const = default;
};

/// What a connection is doing. It is idle between two statements of a transaction, and before its COMMIT.
enum class Doing : std::uint8_t { Running, Syncing, Checkpointing, Idle, Waiting };
using TimeByDoing = EnumArray<Doing::Waiting, Duration>;

/// Returns the name that the result file uses, such as "syncing".
std::string_view nameOf(Doing doing);

enum class StatementCount {
    Runs, ///< A run that ended in SQLITE_BUSY is left out.
    RowsReturned,
    RowsChanged,
    /// SQLite's own counters. They include triggers, foreign-key actions and the SQL that virtual tables run.
    Steps,
    ScanSteps,
    Sorts,
    AutomaticIndexRows,
    VirtualTableSteps, ///< The part of Steps that virtual tables ran.
};

struct StatementTally {
    EnumArray<StatementCount::VirtualTableSteps, std::int64_t> counts{};
    TimeByDoing time{}; ///< Idle time belongs to the statement before it.
    Duration writeLockTime{};
    /// These two describe whole transactions. Each is booked to the statement that held the write lock for longest.
    Duration longestHold{};
    std::int64_t mostFrames = 0;

    /// Returns the time in SQLite, which leaves out being idle and waiting for a lock.
    Duration busyTime() const { return time[Doing::Running] + time[Doing::Syncing] + time[Doing::Checkpointing]; }
    /// Returns a count for the average run.
    double each(StatementCount count) const;
    Duration meanTime() const;

    StatementTally& operator+=(const StatementTally& other);
    bool operator==(const StatementTally&) const = default;
};

/// The holder of a lock, as a refused connection saw it.
struct Blocker {
    Site site{};
    Doing doing = Doing::Running;
    HeldLock lock = HeldLock::None; ///< This is None if the holder was not seen.

    bool wasSeen() const { return lock != HeldLock::None; }
    auto operator<=>(const Blocker&) const = default;
};

/// How a refusal was dealt with.
enum class Refusal : std::uint8_t {
    Waited,    ///< The busy handler waited, so a failure means that the timeout ran out.
    NoTimeout, ///< SQLite would have waited, but the timeout was zero.
    AtOnce,    ///< SQLite did not ask the busy handler, as when a transaction that has read wants to write.
    PinnedWal, ///< A snapshot kept a checkpoint from finishing, or the WAL from restarting. Nobody waited.
};

/// Returns the name that the result file uses, such as "no-timeout".
std::string_view nameOf(Refusal refusal);

struct Conflict {
    Site waiter{};
    Blocker holder{};
    Refusal refusal = Refusal::Waited;

    auto operator<=>(const Conflict&) const = default;
};

struct Harm {
    std::int64_t waits = 0; ///< Sleeps of the busy handler.
    Duration waited{};      ///< Their length, with that of the sleeps before retries.
    Duration longestWait{}; ///< The most that one transaction had slept, up to and including one of these sleeps.
    std::int64_t retries = 0;
    /// An operation that fails with SQLITE_BUSY is booked to the holder behind which it had slept the longest.
    std::int64_t failures = 0;
    std::int64_t pins = 0; ///< See Refusal::PinnedWal.

    Harm& operator+=(const Harm& other);
    bool operator==(const Harm&) const = default;
};

/// Attributions add up across connections, ticks and rounds. One is empty if the probe was off.
struct Attribution {
    std::map<Site, StatementTally> statements;
    std::map<Conflict, Harm> conflicts;

    Attribution& operator+=(const Attribution& other);
    bool operator==(const Attribution&) const = default;
};

/// An index that SQLite's planner chose for a statement, when it was offered on a copy of the schema.
struct IndexProposal {
    std::string table;
    /// Each is a column's name as SQL, perhaps inside a function or followed by COLLATE or DESC.
    std::vector<std::string> terms;
    std::string name; ///< Nothing in the schema has this name.

    std::string createSql() const;
    bool operator==(const IndexProposal&) const = default;
};

/// How SQLite runs one statement, and what would change that. A plan is made before the trial.
struct StatementPlan {
    int operation = 0;
    StatementId statement = StatementId::First;
    /// Each line is indented by its depth. Those of a trigger or a foreign key's action stand under a line that says
    /// so.
    std::vector<std::string> lines{};
    std::vector<IndexProposal> indexes{};
    bool changesAfterAnalyze = false;

    bool operator==(const StatementPlan&) const = default;
};

/// What one statement of `dataset.setup` cost.
struct SetupCost {
    Duration took{};
    std::int64_t bytes = 0; ///< By how much the pages in use grew. It is negative if they shrank.

    bool operator==(const SetupCost&) const = default;
};

} // namespace pragmascope
