#include "core/workers/measuring_period.h"

namespace pragmascope {

void MeasuringPeriod::arriveAndWait() {
    std::unique_lock lock(mutex_);
    ++arrived_;
    headCount_.notify_one();
    opening_.wait(lock, [this] { return open_; });
}

void MeasuringPeriod::release(int workers, Duration warmup, std::optional<Duration> duration) {
    std::unique_lock lock(mutex_);
    headCount_.wait(lock, [&] { return arrived_ == workers; });
    releasedAt_ = Clock::now();
    duration_ = duration;
    measureFrom(warmup == openEnded ? undecided : releasedAt_ + warmup);
    open_ = true;
    opening_.notify_all();
}

void MeasuringPeriod::endWarmup() {
    // A sleeping worker must have heard of the start before its first measured turn is due.
    constexpr Duration notice = 50ms;
    measureFrom(Clock::now() + notice);
}

void MeasuringPeriod::measureFrom(TimePoint start) {
    measuringFrom_ = start;
    if (duration_) {
        end_ = start + *duration_;
    }
}

void MeasuringPeriod::endNow() {
    const std::scoped_lock lock(mutex_);
    end_ = std::min(end(), Clock::now());
    open_ = true;
    opening_.notify_all();
}

void MeasuringPeriod::depart() {
    const std::scoped_lock lock(mutex_);
    ++departed_;
    headCount_.notify_one();
}

bool MeasuringPeriod::awaitDepartures(int workers, Duration patience) {
    std::unique_lock lock(mutex_);
    return headCount_.wait_for(lock, patience, [&] { return departed_ == workers; });
}

bool Sleeper::sleepUntil(TimePoint deadline, const MeasuringPeriod& period) {
    std::unique_lock lock(mutex_);
    while (Clock::now() < std::min(deadline, period.end())) {
        alarm_.wait_until(lock, std::min(deadline, period.end()));
    }
    return deadline < period.end();
}

void Sleeper::sleepWhileUndecided(TimePoint deadline, const MeasuringPeriod& period) {
    std::unique_lock lock(mutex_);
    while (period.measuringFrom() == MeasuringPeriod::undecided && Clock::now() < std::min(deadline, period.end())) {
        alarm_.wait_until(lock, std::min(deadline, period.end()));
    }
}

void Sleeper::wake() {
    const std::scoped_lock lock(mutex_);
    alarm_.notify_one();
}

} // namespace pragmascope
