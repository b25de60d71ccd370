#include "core/runner/schedule.h"

#include <algorithm>
#include <cmath>

namespace pragmascope {

TimePoint Schedule::claimPaced(TimePoint now, TimePoint releasedAt, TimePoint measuringFrom) {
    if (now < measuringFrom) {
        const TimePoint due = releasedAt + offsetOf(warmupTurns_.fetch_add(1, std::memory_order_relaxed));
        if (due < measuringFrom) {
            return due;
        }
    }
    return measuringFrom + offsetOf(measuredTurns_.fetch_add(1, std::memory_order_relaxed));
}

std::int64_t Schedule::backlog(Duration measured) const {
    if (!rate_ || measured <= Duration::zero()) {
        return 0;
    }
    auto due = static_cast<std::int64_t>(std::floor(toSeconds(measured) * *rate_));
    while (offsetOf(due) < measured) {
        ++due;
    }
    return std::max<std::int64_t>(0, due - measuredTurns_) + abandoned_;
}

Duration Schedule::offsetOf(std::int64_t turn) const {
    return fromSeconds(static_cast<double>(turn) / *rate_);
}

} // namespace pragmascope
