#pragma once

#include "core/protocol/tally.h"
#include "core/runner/executor.h"

#include <array>
#include <atomic>

namespace pragmascope {

/// A running total that one thread adds to and one other drains. With a single writer an addition needs no locked
/// instruction. Only differences are used, so it may wrap.
template <class Integer>
class Counter {
public:
    void add(Integer amount) {
        total_.store(total_.load(std::memory_order_relaxed) + amount, std::memory_order_relaxed);
    }
    /// What was added since the last drain.
    Integer drain() {
        const Integer before = drained_;
        drained_ = total_.load(std::memory_order_relaxed);
        return drained_ - before;
    }

private:
    std::atomic<Integer> total_{0};
    Integer drained_ = 0;
};

/// A Histogram's counters, for one recording and one draining thread.
class LiveHistogram {
public:
    void record(Duration duration) {
        buckets_[Histogram::bucketOf(duration)].add(1);
        if (duration > longest_.load(std::memory_order_relaxed)) {
            longest_.store(duration, std::memory_order_relaxed);
        }
    }
    Histogram drain();

private:
    std::atomic<Duration> longest_{};
    std::array<Counter<std::uint32_t>, Histogram::bucketCount> buckets_;
};

/// The figures of one operation on one worker. The worker records with no lock and no allocation; the sampling thread
/// drains. A drain can catch an operation half recorded, and the next one then brings the rest.
class alignas(64) Recorder {
public:
    // The worker's side.
    void markInFlight(TimePoint since) { inFlightSince_.store(since, std::memory_order_relaxed); }
    void markIdle() { markInFlight(TimePoint::max()); }
    void recordSuccess(Duration latency, Duration service) {
        latency_.record(latency);
        service_.record(service);
        successes_.add(1);
    }
    void recordUnfinished(Duration age, Duration serviceAge);
    void recordFailure(Outcome outcome, Duration waited);
    void recordBusyWait(Duration slept);
    void recordCoreWait(Duration waited, Duration span);

    // The sampling thread's side.
    Tally drain();
    /// Zero if nothing is in flight.
    Duration ageInFlight(TimePoint now) const;

private:
    struct FailureSlot {
        Outcome outcome;
        Counter<std::int64_t> count;
        Counter<std::int64_t> waitedNanoseconds;
    };

    std::atomic<TimePoint> inFlightSince_{TimePoint::max()};
    Counter<std::int64_t> successes_;
    Counter<std::int64_t> unfinished_;
    Counter<std::int64_t> unfinishedNanoseconds_; ///< Of one operation: a worker has no more between drains.
    Counter<std::int64_t> busyWaits_;
    Counter<std::int64_t> busyNanoseconds_;
    Counter<std::int64_t> coreWaitNanoseconds_;
    Counter<std::int64_t> coreWaitSpanNanoseconds_;
    std::atomic<std::size_t> failureKinds_{0};
    /// More than one statement can produce. Kinds beyond them would be added to the last.
    std::array<FailureSlot, 32> failures_;
    LiveHistogram latency_;
    LiveHistogram service_;
};

} // namespace pragmascope
