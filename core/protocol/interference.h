#pragma once

#include "core/support/time.h"

#include <cstdint>

namespace pragmascope {

/// What anything but Pragmascope took from the machine during a span of measuring. Pragmascope means the runner, the
/// servers that it started, and the program that started it. Spans add up.
struct Interference {
    Duration length{};
    /// The span's length times the cores that the runner may use, or zero if the system keeps no account of them. The
    /// next three are parts of it.
    Duration coreTime{};
    Duration idle{};
    Duration others{}; ///< Other programs ran, or the kernel did outside any process of Pragmascope's.
    Duration stolen{}; ///< The hypervisor ran something else.
    /// Bytes read and written on the work folder's disk. Both are zero if the system does not count them.
    std::int64_t ownDiskBytes = 0;
    std::int64_t othersDiskBytes = 0;
    Duration besideAnotherCopy{}; ///< Another runner was measuring too.
    /// The runner was stopped, or the machine was suspended. A pause in the warm-up counts for the first span.
    Duration paused{};

    Interference& operator+=(const Interference& later) {
        length += later.length;
        coreTime += later.coreTime;
        idle += later.idle;
        others += later.others;
        stolen += later.stolen;
        ownDiskBytes += later.ownDiskBytes;
        othersDiskBytes += later.othersDiskBytes;
        besideAnotherCopy += later.besideAnotherCopy;
        paused += later.paused;
        return *this;
    }
    bool operator==(const Interference&) const = default;
};

} // namespace pragmascope
