#pragma once

#include "core/support/time.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>

namespace pragmascope {

/// One unbroken stretch of work: a barrier, a warm-up, then measuring. A trial has one period, and live play has one
/// for each stretch between changes and pauses.
///
/// A period's edges are absolute times that every worker reads, so what counts as measured does not depend on when the
/// sampling thread happens to wake. That thread owns the period.
class MeasuringPeriod {
public:
    /// A warm-up of this length lasts until `endWarmup`.
    static constexpr Duration openEnded = Duration::max();
    /// This lies beyond any trial, but far enough from the clock's end that a trial's times can be added to it.
    static constexpr TimePoint undecided{Duration::max() / 2};

    /// Each worker calls this first, and is blocked until `release` or `endNow`.
    void arriveAndWait();
    /// The owner calls this to await `workers` arrivals and start them all. Without a `duration`, `endNow` ends it.
    void release(int workers, Duration warmup, std::optional<Duration> duration);
    /// The owner calls this, and must then wake the sleeping workers. Measuring begins a moment later.
    void endWarmup();
    /// The owner calls this, and must then wake the sleeping workers. The end never moves later.
    void endNow();

    /// Each worker calls this as its last use of the period.
    void depart();
    /// The owner calls this. Returns false if fewer than `workers` have departed within `patience`.
    bool awaitDepartures(int workers, Duration patience);

    TimePoint releasedAt() const { return releasedAt_; }
    /// This is `undecided` until an open-ended warm-up has been ended.
    TimePoint measuringFrom() const { return measuringFrom_.load(std::memory_order_relaxed); }
    TimePoint end() const { return end_.load(std::memory_order_relaxed); }

private:
    void measureFrom(TimePoint start);

    std::mutex mutex_;
    std::condition_variable headCount_;
    std::condition_variable opening_;
    int arrived_ = 0;
    int departed_ = 0;
    bool open_ = false;
    TimePoint releasedAt_;
    std::optional<Duration> duration_;
    std::atomic<TimePoint> measuringFrom_{};
    std::atomic<TimePoint> end_{TimePoint::max()};
};

/// Lets a worker sleep no longer than the measuring period. Each worker has its own, so sleeping contends for nothing.
class Sleeper {
public:
    /// Only the owning worker calls this. Returns false if the period ended first.
    bool sleepUntil(TimePoint deadline, const MeasuringPeriod& period);
    /// Like `sleepUntil`, but also wakes once the end of an open-ended warm-up has been decided.
    void sleepWhileUndecided(TimePoint deadline, const MeasuringPeriod& period);
    /// Any thread may call this, after moving the period's start or end.
    void wake();

private:
    std::mutex mutex_;
    std::condition_variable alarm_;
};

} // namespace pragmascope
