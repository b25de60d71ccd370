#pragma once

#include "core/support/time.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>

namespace pragmascope {

/// One unbroken stretch of work: a barrier, a warm-up, then measuring. A trial is one stint; live play is one for each
/// stretch between changes and pauses.
///
/// Its edges are absolute times that every worker reads, so what counts as measured does not depend on when the
/// sampling thread happens to wake.
class MeasuringPeriod {
public:
    /// Workers: blocks until `release` or `endNow`.
    void arriveAndWait();
    /// The owner: waits for `workers` arrivals and starts them all. Without a `duration` it lasts until `endNow`.
    void release(int workers, Duration warmup, std::optional<Duration> duration);
    /// The owner. Never moves the end later. Sleeping workers must then be woken.
    void endNow();

    /// Workers: their last use of the stint.
    void depart();
    /// The owner: false if fewer than `workers` had departed within `patience`.
    bool awaitDepartures(int workers, Duration patience);

    TimePoint releasedAt() const { return releasedAt_; }
    TimePoint measuringFrom() const { return measuringFrom_; }
    TimePoint end() const { return end_.load(std::memory_order_relaxed); }

private:
    std::mutex mutex_;
    std::condition_variable headCount_;
    std::condition_variable opening_;
    int arrived_ = 0;
    int departed_ = 0;
    bool open_ = false;
    TimePoint releasedAt_;
    TimePoint measuringFrom_;
    std::atomic<TimePoint> end_{TimePoint::max()};
};

/// A worker's way to sleep that ends with the stint. Each worker has its own, so that sleeping contends for nothing.
class Sleeper {
public:
    /// The owning worker. False if the stint ended first.
    bool sleepUntil(TimePoint deadline, const MeasuringPeriod& period);
    /// Any thread, after moving the stint's end.
    void wake();

private:
    std::mutex mutex_;
    std::condition_variable alarm_;
};

} // namespace pragmascope
