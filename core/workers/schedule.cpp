#include "core/workers/schedule.h"

#include "core/support/random.h"
#include "core/workers/measuring_period.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pragmascope {
namespace {

// Multiples of the golden ratio stay apart from each other. The shift keeps them so where one rate is twice another.
double phaseOf(const Pace& pace, int pacedBefore) {
    constexpr double shift = std::numbers::sqrt2 / 20;
    return pace.start || pacedBefore == 0 ? 0 : std::fmod(pacedBefore * std::numbers::phi - shift, 1.0);
}

} // namespace

Turns::Turns(double rate, Arrivals arrivals, std::uint64_t seed, double phase)
    : rate_(rate), arrivals_(arrivals), seed_(seed), phase_(phase),
      cursor_(arrivals == Arrivals::Even ? 0 : poissonAfter(0)) {}

Duration Turns::covered() const {
    return offsetOf(cursor_.load(std::memory_order_relaxed)) - offsetOf(0);
}

Duration Turns::take() {
    if (arrivals_ == Arrivals::Even) {
        return offsetOf(cursor_.fetch_add(1, std::memory_order_relaxed));
    }
    std::int64_t taken = cursor_.load(std::memory_order_relaxed);
    while (!cursor_.compare_exchange_weak(taken, poissonAfter(taken), std::memory_order_relaxed)) {
    }
    return offsetOf(taken);
}

std::int64_t Turns::untakenBefore(Duration end) const {
    std::int64_t cursor = cursor_;
    if (arrivals_ == Arrivals::Even) {
        auto due = static_cast<std::int64_t>(std::floor(toSeconds(end) * rate_ - phase_));
        while (offsetOf(due) < end) {
            ++due;
        }
        return std::max<std::int64_t>(0, due - cursor);
    }
    // Beyond these, the expected number is within 0.1% of the one that drawing on would give.
    constexpr std::int64_t mostDrawn = 1'000'000;
    std::int64_t drawn = 0;
    for (; drawn < mostDrawn && offsetOf(cursor) < end; ++drawn) {
        cursor = poissonAfter(cursor);
    }
    return drawn + std::llround(std::max(0.0, toSeconds(end - offsetOf(cursor))) * rate_);
}

Duration Turns::offsetOf(std::int64_t cursor) const {
    return arrivals_ == Arrivals::Even ? fromSeconds((static_cast<double>(cursor) + phase_) / rate_) : Duration(cursor);
}

// The interval follows from the turn alone, so the run is the same whichever worker takes it.
std::int64_t Turns::poissonAfter(std::int64_t cursor) const {
    const double interval = -std::log1p(-Random(seed_, cursor).fraction()) / rate_;
    return cursor + std::max<std::int64_t>(1, fromSeconds(interval).count());
}

Schedule::Schedule(const Pace& pace, int workers, std::uint64_t seed, int pacedBefore)
    : pace_(pace), unbounded_(!pace.rate && !pace.start && !pace.stop && !pace.count),
      warmupTurns_(pace.rate.value_or(1), pace.arrivals, ~seed, phaseOf(pace, pacedBefore)),
      measuredTurns_(pace.rate.value_or(1), pace.arrivals, seed, phaseOf(pace, pacedBefore)), working_(workers) {}

Schedule::Turn Schedule::claimBounded(TimePoint now, TimePoint releasedAt, TimePoint measuringFrom) {
    if (now < measuringFrom && !pace_.skipsWarmup()) {
        if (const TimePoint due = pace_.rate ? releasedAt + warmupTurns_.take() : now; due < measuringFrom) {
            return {due};
        }
    }
    if (measuringFrom == MeasuringPeriod::undecided) {
        return {measuringFrom}; // No measured turn can be dated yet, so none is used up.
    }
    const TimePoint opens = measuringFrom + start();
    const TimePoint closes = pace_.stop ? measuringFrom + *pace_.stop : TimePoint::max();
    if (now >= closes) {
        return {closes, false};
    }
    if (pace_.count && claims_.fetch_add(1, std::memory_order_relaxed) >= *pace_.count) {
        // The last turn of a paced group owns a whole interval like the others, or the rate would come out too high.
        return {pace_.rate ? std::min(closes, opens + measuredTurns_.covered()) : now, false};
    }
    const TimePoint due = pace_.rate ? opens + measuredTurns_.take() : std::max(now, opens);
    return {std::min(due, closes), due < closes};
}

TimePoint Schedule::endOfGap(TimePoint now, TimePoint measuringFrom) const {
    if (pace_.count && claims_.load(std::memory_order_relaxed) >= *pace_.count) {
        return now;
    }
    return pace_.stop ? std::min(now + pace_.gap, measuringFrom + *pace_.stop) : now + pace_.gap;
}

void Schedule::retire(Duration at) {
    for (Duration last = lastRetired_; last < at && !lastRetired_.compare_exchange_weak(last, at);) {
    }
    --working_;
}

Duration Schedule::restingWithin(Duration measured) const {
    const Duration until = through() ? std::min(lastRetired_.load(), measured) : measured;
    return measured - std::max<Duration>(0s, until - start());
}

std::int64_t Schedule::backlog(Duration measured) const {
    const Duration open = std::min(measured, pace_.stop.value_or(measured)) - start();
    if (!pace_.rate || open <= Duration::zero()) {
        return 0;
    }
    const std::int64_t untaken = measuredTurns_.untakenBefore(open);
    return abandoned_ + (pace_.count ? std::clamp<std::int64_t>(*pace_.count - claims_, 0, untaken) : untaken);
}

} // namespace pragmascope
