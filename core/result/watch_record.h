#pragma once

#include "core/protocol/watch_sample.h"
#include "core/result/trial_record.h"

namespace pragmascope {

/// All that is kept of watching a database, beside the points of its one trial. In those points an operation is a
/// commit, the p99 is the longest hold of the write lock, and a connection's place is that of a process.
struct WatchRecord {
    /// Adds the sample here, and to the trial's points.
    void add(const WatchSample& sample, TrialRecord& trial);

    bool isInWalMode() const { return state.journalMode == "wal" || state.wal; }
    /// Sums the use of all processes.
    LockUse totalUse() const;
    /// Returns the process for which a figure is highest, or null if the figure is zero for all.
    const ProcessActivity* leaderIn(Duration LockUse::* figure) const;
    /// Returns the holder of the write lock at the end, or null.
    const LockHolder* writer() const;
    void forgetCommandLines();

    WatchedState state; ///< This is the latest state.
    std::int64_t commits = 0;
    std::int64_t checkpoints = 0;
    std::int64_t walRestarts = 0;
    bool walCameOrWent = false;
    std::vector<ProcessActivity> processes; ///< Each is at its place.
};

} // namespace pragmascope
