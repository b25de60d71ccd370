#pragma once

#include "core/datasets/files.h"
#include "core/protocol/interference.h"
#include "core/runner/pause_watch.h"
#include "core/support/host_load.h"

namespace pragmascope {

/// The processes that are no interference. Everything that descends from the runner is Pragmascope's own too.
struct OwnProcesses {
    pid_t runner;
    pid_t parent;
};

/// Measures the Interference in one measuring period, as what the machine did less what Pragmascope's own processes
/// did. While it lives, the runners of other copies can see that this one is at work. The sampling thread owns it.
class MachineWatch {
public:
    /// Make the watch before the warm-up. `folder` is on the disk under test.
    MachineWatch(OwnProcesses own, std::filesystem::path folder);

    /// Forgets what was taken so far, except for pauses: a warm-up that was paused has warmed nothing up.
    void beginMeasuring();
    /// Call this with each sample's length. Returns a report if one is due.
    std::optional<Interference> afterSample(Duration length, bool isTheLast);

private:
    struct Reading {
        TimePoint at;
        std::optional<host::CoreTimes> cores;
        std::optional<host::ProcessUsage> own;
        std::optional<host::DiskTraffic> disk;
    };

    Reading read() const;
    /// Returns what was taken from the first reading until `now`.
    Interference takenUntil(const Reading& now) const;
    /// Adds what has been taken since the last call to the open report.
    void addReading();

    OwnProcesses own_;
    std::filesystem::path folder_;
    FileDescriptor meetingPoint_;
    PauseWatch pauses_;
    Reading first_;
    Interference reported_; ///< The highest totals so far, so that a count that lags is not reported twice.
    Interference open_;
};

} // namespace pragmascope
