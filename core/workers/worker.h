#pragma once

#include "core/operations/operation_set.h"
#include "core/probe/time_ledger.h"
#include "core/workers/burst.h"
#include "core/workers/schedule.h"

#include <thread>

namespace pragmascope {

/// The error that made a worker give up.
struct Breakdown {
    sqlite::ResultCode code;
    std::string operation;
};

/// The measuring loop: asks a schedule when, has an executor do it, and records what came of it.
///
/// An operation belongs to the moment at which it ends. If that is in warm-up, it is not recorded. An operation that
/// outlasts the measuring period is recorded as unfinished, whatever becomes of it.
class Worker final : public Waiter {
public:
    /// `plan` must outlive the worker, and its mix must not change.
    Worker(const GroupPlan& plan, Random random, bool keepsLedger = false);

    /// Runs on the worker's own thread, from the period's barrier to its end.
    void work(MeasuringPeriod& period, Schedule& schedule, Executors executors);
    // The worker's executor calls these, or a thread that the executor is waiting for.

    bool waitForLock(Duration delay) override;
    bool waitToRetry(Duration delay) override;
    bool sleep(Duration length) override;

    // The sampling thread may call these at any time.

    void wake() { sleeper_.wake(); }
    /// Returns what one part of the mix did since the last drain.
    Tally drain(std::size_t part) { return parts_[part].recorder.drain(); }
    /// Returns where the worker's time went since the last call. The worker must keep a ledger.
    ProbeTally drainLedger(TimePoint now) { return ledger_->drain(now); }
    /// Returns how many operations have ended in the warm-up since the last call.
    std::int64_t drainWarmup() { return endedInWarmup_.drain(); }
    /// Returns zero if no operation is in flight.
    Duration ageInFlight(TimePoint now) const;
    /// Returns the error that made the worker give up, even if that was in warm-up.
    std::optional<Breakdown> breakdown() const;

    /// Adds to the operations' acknowledged totals and returns the new counts. Call it between measuring periods.
    WorkerCount takeCounts();

private:
    struct CoreWaitReading {
        TimePoint at;
        std::optional<Duration> waited;
    };

    void takeTurns(Schedule& schedule);
    void takeReadingsIfDue();
    /// Returns false if the executor has no loop of its own for the operation.
    bool runBurst();
    /// Waits for a turn that was claimed before the end of warm-up was known. Returns false if the turn has lapsed.
    bool awaitWarmupTurn(TimePoint due);
    /// These two return false if the measuring period ended first.
    bool sleepUntil(TimePoint deadline, TimeUse use);
    bool sleepFor(Duration length, TimeUse use);
    /// These three return false if the measuring period ended first.
    bool awaitTurn(TimePoint due);
    bool runAlone(Request request, Schedule& schedule);
    bool runGathered();
    void showInFlight(TimePoint since);
    void run(std::span<Request> requests);
    void account(std::span<const Request> requests);
    void record(const Request& request, TimePoint begun);
    void retire(Schedule& schedule, TimePoint throughFrom);
    /// Takes the first reading of the wait for a core, once warm-up is over. Returns true if this call took it.
    bool beginCoreWait(TimePoint now);
    void endCoreWait();

    const GroupPlan& plan_;
    Random random_;
    std::vector<PartCounts> parts_;
    Sleeper sleeper_;
    std::optional<probe::TimeLedger> ledger_;
    std::thread::id thread_;
    const MeasuringPeriod* period_ = nullptr;
    Executors executors_{};
    /// The last reading of the clock. One serves as the end of an operation and the start of the next.
    TimePoint now_;
    std::vector<Request> gathered_;
    std::size_t runningPart_ = 0;
    Counter<std::int64_t> endedInWarmup_;
    std::optional<CoreWaitReading> firstReading_;
    std::atomic<TimePoint> inFlightSince_{TimePoint::max()};
    std::atomic<sqlite::ResultCode> breakdown_{sqlite::ResultCode::Ok};
};

} // namespace pragmascope
