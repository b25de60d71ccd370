#pragma once

#include "core/support/time.h"

#include <atomic>
#include <thread>

namespace pragmascope {

/// Notices when this process does not run: it is stopped or frozen, or its machine is suspended. A thread of its own
/// sleeps in short steps, and adds up by how much it oversleeps. That thread does nothing that could block, and its
/// waits for a core are left out, so no workload can look like a pause. One other thread owns the watch.
class PauseWatch {
public:
    PauseWatch();

    /// Returns the length of the pauses that have ended since the last call.
    Duration take();

private:
    void watch(const std::stop_token& stop);

    std::atomic<Duration> lastAwake_; ///< The time since boot.
    std::atomic<Duration::rep> paused_{0};
    std::jthread thread_;
};

} // namespace pragmascope
