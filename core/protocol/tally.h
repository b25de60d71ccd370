#pragma once

#include "core/protocol/histogram.h"
#include "core/protocol/probe_tally.h"

#include <string>

namespace pragmascope {

/// Where in an operation SQLite refused.
enum class Step { Open, Begin, Statement, Commit };

/// As the result file has it: "begin".
std::string_view nameOf(Step step);

/// Operations that failed with one code at one step.
struct Failures {
    std::string code; ///< The extended result code's name, such as "SQLITE_BUSY_SNAPSHOT".
    Step step = Step::Statement;
    std::int64_t count = 0;
    /// How long each had slept, in the busy handler and before retries. Zero is a refusal at once.
    Histogram waits{};
    Duration waited{}; ///< Their sum.

    /// SQLite's words for the first of them, unless it was busy. They can quote a row, so no file gets them.
    std::string message{};

    std::int64_t atOnce() const;
    bool operator==(const Failures&) const = default;
};

/// What one worker got done.
struct WorkerCount {
    std::int64_t successes = 0;
    std::int64_t commits = 0; ///< That held a write of its own.
    bool operator==(const WorkerCount&) const = default;
};

/// Adds `more` to `total`, worker by worker.
void addWorkers(std::vector<WorkerCount>& total, const std::vector<WorkerCount>& more);

/// What some workers did in some span of time. Tallies add up across workers, ticks and rounds.
struct Tally {
    std::int64_t successes = 0;
    std::int64_t commits = 0; ///< Of transactions that wrote.
    std::int64_t retries = 0; ///< Reruns of a transaction after SQLITE_BUSY.
    /// In flight when measuring ended. Their ages are in both histograms, as lower bounds.
    std::int64_t unfinished = 0;
    /// Of a paced group: due but not begun when measuring ended.
    std::int64_t backlog = 0;
    Histogram latency; ///< From when each operation was due.
    Histogram service; ///< Without the wait for a turn or for a batch's commit.
    std::vector<Failures> failures;
    std::int64_t busyWaits = 0; ///< Sleeps of the busy handler.
    Duration busyWaitTime{};
    /// Ready to run with no core free, out of `coreWaitSpan` of thread time. Known only once the workers stop.
    Duration coreWait{};
    Duration coreWaitSpan{};
    Duration oldestUnfinished{};
    std::optional<ProbeTally> probe{}; ///< Empty if the probe was off.

    Tally& operator+=(const Tally& other);
    bool operator==(const Tally&) const = default;

    /// The slowest operation was still in flight at the end, so its latency is only a lower bound.
    bool slowestIsUnfinished() const { return unfinished > 0 && oldestUnfinished >= latency.longest(); }
    std::int64_t errors() const;
    /// Operations that failed with any SQLITE_BUSY code.
    std::int64_t busyErrors() const;
};

} // namespace pragmascope
