#pragma once

#include "core/support/time.h"

#include <atomic>
#include <cstdint>
#include <optional>

namespace pragmascope {

/// When a group's operations are due in one stint. Shared by the group's workers, without a lock.
///
/// A paced group's turns are absolute, turn n being due n / rate after the start, and go to whichever worker is free.
/// A stall therefore leaves turns overdue instead of moving them. The turns start again when warm-up ends.
class Schedule {
public:
    /// `rate` is in operations a second and above zero. Empty is flat out: every operation is due when asked for.
    explicit Schedule(std::optional<double> rate) : rate_(rate) {}

    bool paced() const { return rate_.has_value(); }

    /// Takes the next turn and gives its due time, which may be past.
    TimePoint claim(TimePoint now, TimePoint releasedAt, TimePoint measuringFrom) {
        return rate_ ? claimPaced(now, releasedAt, measuringFrom) : now;
    }

    /// Hands back a turn that was due while measuring, but that the stint's end kept from beginning.
    void abandon() { ++abandoned_; }

    /// Turns that were due within `measured` and never begun. Call once the workers have stopped.
    std::int64_t backlog(Duration measured) const;

private:
    TimePoint claimPaced(TimePoint now, TimePoint releasedAt, TimePoint measuringFrom);
    Duration offsetOf(std::int64_t turn) const;

    std::optional<double> rate_;
    std::atomic<std::int64_t> warmupTurns_{0};
    std::atomic<std::int64_t> measuredTurns_{0};
    std::atomic<std::int64_t> abandoned_{0};
};

} // namespace pragmascope
