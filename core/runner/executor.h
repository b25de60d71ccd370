#pragma once

#include "core/protocol/tally.h"
#include "core/sqlite/result_code.h"

namespace pragmascope {

struct Outcome {
    sqlite::ResultCode code = sqlite::ResultCode::Ok;
    Step step = Step::Statement; ///< Where it failed.

    bool succeeded() const { return code == sqlite::ResultCode::Ok; }
};

/// Runs a worker's operation on some connection. Only that worker's thread calls it during a stint.
class Executor {
public:
    Executor() = default;
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    virtual ~Executor() = default;

    virtual Outcome execute() noexcept = 0;
};

/// What an executor does when it must wait for a lock. The worker provides it, to count the wait and to cut it short.
class LockWaiter {
public:
    LockWaiter() = default;
    LockWaiter(const LockWaiter&) = delete;
    LockWaiter& operator=(const LockWaiter&) = delete;
    virtual ~LockWaiter() = default;

    /// False means give up: the stint is over.
    virtual bool waitForLock(Duration delay) = 0;
};

} // namespace pragmascope
