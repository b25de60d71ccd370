#pragma once

#include "core/protocol/tally.h"
#include "core/protocol/trial_spec.h"
#include "core/sqlite/connection.h"
#include "core/sqlite/result_code.h"

#include <span>

namespace pragmascope {

/// SQLITE_INTERRUPT, for an operation whose stint ended first. The worker records that as unfinished, so the code is
/// never reported.
constexpr sqlite::ResultCode cutShort{9};

struct Outcome {
    sqlite::ResultCode code = sqlite::ResultCode::Ok;
    Step step = Step::Statement; ///< Where it failed.

    bool succeeded() const { return code == sqlite::ResultCode::Ok; }
    bool operator==(const Outcome&) const = default;
};

/// One run of an operation, from when it is due until it is recorded.
struct Request {
    // The worker's part.
    std::size_t part = 0; ///< Of the group's mix.
    /// The parameters follow from these two alone, so any thread and any retry draws the same.
    std::uint64_t seed = 0;
    std::int64_t serial = 0;
    TimePoint due{};
    TimePoint taken{};
    sqlite::RowReader* reader = nullptr; ///< Without one, rows are fetched and dropped.

    // The executor's part.
    Outcome outcome{};
    /// False if the stint ended before it reached SQLite, so that it has no service time.
    bool begun = true;
    /// Empty where it is simply the time that the executor took. Among several in a transaction, it is that of its own
    /// statements, and for the first also of BEGIN. From a queue, it leaves out the wait in line.
    std::optional<Duration> service{};
    Duration waited{};      ///< Asleep in the busy handler and before retries.
    std::int64_t rows = 0;  ///< That its last statement changed.
    bool committed = false; ///< Set on the last request of a transaction that wrote.
};

/// How an executor sleeps. The worker provides it, to count the wait and to cut it short. Each gives false, which means
/// give up, once the stint is over.
class Waiter {
public:
    Waiter() = default;
    Waiter(const Waiter&) = delete;
    Waiter& operator=(const Waiter&) = delete;
    virtual ~Waiter() = default;

    virtual bool waitForLock(Duration delay) = 0;
    virtual bool waitToRetry(Duration delay) = 0;
    virtual bool sleep(Duration length) = 0;
};

/// Runs a worker's operations on some connection. Unless it says otherwise, only one thread at a time may call it.
class Executor {
public:
    Executor() = default;
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    virtual ~Executor() = default;

    /// As one transaction. Fills in the executor's part of each request, and leaves no transaction open.
    virtual void execute(std::span<Request> requests, Waiter& waiter) = 0;
};

/// Where one worker's requests go. Either may be null if its group's plan has no part for it.
struct Executors {
    Executor* own = nullptr;
    Executor* queue = nullptr;
};

} // namespace pragmascope
