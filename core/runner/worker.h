#pragma once

#include "core/runner/recorder.h"
#include "core/runner/schedule.h"
#include "core/runner/stint.h"

namespace pragmascope {

/// The measuring loop: asks a schedule when, has an executor do it, and records what came of it.
///
/// An operation belongs to the moment it ends. One that ends in warm-up is not recorded; one that outlasts the stint is
/// recorded as unfinished, whatever becomes of it.
class Worker final : public LockWaiter {
public:
    /// Runs on the worker's own thread, from the stint's barrier to its end.
    void work(Stint& stint, Schedule& schedule, Executor& executor);
    bool waitForLock(Duration delay) override;

    // For the sampling thread.
    void wake() { sleeper_.wake(); }
    Recorder& recorder() { return recorder_; }
    /// The error that made this worker give up, or Ok. Set in warm-up too.
    sqlite::ResultCode breakdown() const { return breakdown_; }

private:
    struct Timing {
        TimePoint due;
        TimePoint begun;
        TimePoint ended;
    };

    struct CoreWaitReading {
        TimePoint at;
        std::optional<Duration> waited;
    };

    /// Takes the first reading of the wait for a core, once warm-up is over. True if it took it now.
    bool beginCoreWait(TimePoint now);
    void endCoreWait();
    std::optional<Timing> awaitTurn(Schedule& schedule, TimePoint now);
    void record(Outcome outcome, Timing timing);

    Recorder recorder_;
    Sleeper sleeper_;
    const Stint* stint_ = nullptr;
    std::optional<CoreWaitReading> firstReading_;
    std::atomic<sqlite::ResultCode> breakdown_{sqlite::ResultCode::Ok};
};

} // namespace pragmascope
