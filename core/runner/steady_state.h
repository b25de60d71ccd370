#pragma once

#include "core/support/time.h"

#include <cstdint>
#include <span>
#include <vector>

namespace pragmascope {

/// Decides when an automatic warm-up may end, as fio's steady-state detection does: a line is fitted to each group's
/// recent rates, and must be nearly level. One thread owns the detector.
class SteadyStateDetector {
public:
    /// `ended` has each group's operations in a tick of this length.
    void add(Duration length, const std::vector<std::int64_t>& ended);
    /// Looks at the last half of the ticks, and at no less than the shortest automatic warm-up.
    bool isSteady() const;

private:
    struct Tick {
        Duration end;
        Duration length;
        std::vector<std::int64_t> ended;
    };

    static bool endLevel(std::span<const Tick> ticks);

    std::vector<Tick> ticks_;
};

} // namespace pragmascope
