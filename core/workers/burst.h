#pragma once

// The common shape of work is one statement in autocommit, run flat out on the worker's own connection. A point read
// takes 3 µs and makes a system call, after which the kernel's defences make every return mispredict. So each frame
// between the measuring loop and SQLite costs about 1%. A burst lends the loop to the executor, which leaves none.

#include "core/operations/operation_set.h"
#include "core/workers/measuring_period.h"
#include "core/workers/recorder.h"

#include <ctime>

namespace pragmascope {

/// All that a worker counts of one part of its mix.
struct PartCounts {
    Recorder recorder;
    Acknowledged acknowledged;
    WorkerCount measured;

    /// Call this for every success, in the warm-up too.
    void acknowledge(const Request& request) {
        ++acknowledged.successes;
        acknowledged.rows += request.changedByLastStatement;
    }
    void recordSuccess(const Request& request, Activity activity, Duration latency, Duration service) {
        recorder.recordSuccess(request, activity, latency, service);
        ++measured.successes;
    }
};

/// A few milliseconds in which a measuring worker runs its only operation back to back, on the worker's own thread.
class Burst {
public:
    /// What the burst borrows from its worker.
    struct Loan {
        Operation& operation;
        Random& random;
        PartCounts& counts;
        std::atomic<TimePoint>& inFlightSince;
        const MeasuringPeriod& period;
    };

    Burst(const Loan& loan, TimePoint from) : loan_(loan), from_(from) {}

    /// Calls `runOne` with one request after another, to fill in as Executor::execute does. Every request is recorded
    /// but the last, which has failed or has ended the burst, and is left to the worker.
    template <class RunOne>
    [[gnu::always_inline]] void run(const RunOne& runOne) {
        constexpr Duration longest = 5ms;
        const auto [operation, random, counts, inFlightSince, period] = loan_;
        const Activity activity = operation.spec().activity;
        const TimePoint until = from_ + longest;
        Request request;
        for (TimePoint begun = from_;;) {
            request.seed = random.next();
            request.serial = operation.takeSerial();
            inFlightSince.store(begun, std::memory_order_relaxed);
            runOne(request);
            const TimePoint ended = now();
            if (!request.outcome.succeeded() || ended >= std::min(until, period.end())) [[unlikely]] {
                request.due = request.taken = begun;
                last_ = request;
                return;
            }
            counts.acknowledge(request);
            counts.recordSuccess(request, activity, ended - begun, ended - begun);
            counts.measured.commits += request.transactionWrote ? 1 : 0;
            begun = ended;
        }
    }

    Request& last() { return last_; }

private:
    // This is what Clock::now reads, less a call into the C++ library.
    static TimePoint now() {
        timespec time; // NOLINT(cppcoreguidelines-pro-type-member-init): the call fills it
        clock_gettime(CLOCK_MONOTONIC, &time);
        return TimePoint(std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec));
    }

    Loan loan_;
    TimePoint from_;
    Request last_;
};

} // namespace pragmascope
