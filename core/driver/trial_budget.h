#pragma once

#include "core/support/time.h"

#include <algorithm>

namespace pragmascope {

/// A limit on a run's time. It learns how long trials really take, with their retakes and automatic warm-ups.
class TrialBudget {
public:
    explicit TrialBudget(Duration limit) : limit_(limit) {}

    Duration limit() const { return limit_; }
    Duration used() const { return std::min(Clock::now() - began_, limit_); }
    /// Says whether trials that are expected to take this long would end in time.
    bool hasRoomFor(Duration expected) const {
        const double slowness = expected_ > 0s ? toSeconds(taken_) / toSeconds(expected_) : 1;
        return toSeconds(Clock::now() - began_) + toSeconds(expected) * slowness <= toSeconds(limit_);
    }

    void beginTrial() { trialBegan_ = Clock::now(); }
    void endTrial(Duration expected) {
        expected_ += expected;
        taken_ += Clock::now() - trialBegan_;
    }

private:
    Duration limit_;
    TimePoint began_ = Clock::now();
    TimePoint trialBegan_;
    Duration expected_{};
    Duration taken_{};
};

} // namespace pragmascope
