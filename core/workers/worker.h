#pragma once

#include "core/operations/operation_set.h"
#include "core/probe/time_ledger.h"
#include "core/workers/measuring_period.h"
#include "core/workers/recorder.h"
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
/// An operation belongs to the moment it ends. One that ends in warm-up is not recorded; one that outlasts the stint is
/// recorded as unfinished, whatever becomes of it.
class Worker final : public Waiter {
public:
    /// `plan` outlives it. Its mix must not change.
    Worker(const GroupPlan& plan, Random random, bool keepsLedger = false);

    /// Runs on the worker's own thread, from the stint's barrier to its end.
    void work(MeasuringPeriod& period, Schedule& schedule, Executors executors);
    // For its executor, or for a thread that the executor waits for.

    bool waitForLock(Duration delay) override;
    bool waitToRetry(Duration delay) override;
    bool sleep(Duration length) override;

    // For the sampling thread, at any time.

    void wake() { sleeper_.wake(); }
    /// What one part of the mix did since the last drain.
    Tally drain(std::size_t part) { return parts_[part].recorder.drain(); }
    /// Where its time went since the last call. It must keep a ledger.
    ProbeTally drainLedger(TimePoint now) { return ledger_->drain(now); }
    /// Zero if nothing is in flight.
    Duration ageInFlight(TimePoint now) const;
    /// Set in warm-up too.
    std::optional<Breakdown> breakdown() const;

    /// Between stints: adds to the operations' acknowledged totals, and gives what was measured since the last call.
    WorkerCount takeCounts();

private:
    struct Part {
        Recorder recorder;
        Acknowledged acknowledged;
    };

    struct CoreWaitReading {
        TimePoint at;
        std::optional<Duration> waited;
    };

    void takeTurns(Schedule& schedule);
    /// False if the stint ended first.
    bool sleepUntil(TimePoint deadline, TimeUse use);
    bool sleepFor(Duration length, TimeUse use);
    /// These three give false if the stint ended first.
    bool awaitTurn(TimePoint due);
    bool runAlone(Request request, Schedule& schedule);
    bool runGathered();
    void showInFlight(TimePoint since);
    void run(std::span<Request> requests);
    void record(const Request& request, TimePoint begun);
    void retire(Schedule& schedule, TimePoint throughFrom);
    /// Takes the first reading of the wait for a core, once warm-up is over. True if it took it now.
    bool beginCoreWait(TimePoint now);
    void endCoreWait();

    const GroupPlan& plan_;
    Random random_;
    std::vector<Part> parts_;
    Sleeper sleeper_;
    std::optional<probe::TimeLedger> ledger_;
    std::thread::id thread_;
    const MeasuringPeriod* period_ = nullptr;
    Executors executors_{};
    /// The last reading of the clock. One serves as the end of an operation and the start of the next.
    TimePoint now_;
    std::vector<Request> gathered_;
    std::size_t runningPart_ = 0;
    WorkerCount measured_;
    std::optional<CoreWaitReading> firstReading_;
    std::atomic<TimePoint> inFlightSince_{TimePoint::max()};
    std::atomic<sqlite::ResultCode> breakdown_{sqlite::ResultCode::Ok};
};

} // namespace pragmascope
