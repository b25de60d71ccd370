#pragma once

// Turns a series of looks at the locks into times, and into a lane for each process. What a look sees is taken to have
// lasted since the look before. The looks fall at random, so the shares of time are fair however short each hold is.

#include "core/watcher/watched_files.h"

#include <deque>
#include <map>

namespace pragmascope {

class LockLedger {
public:
    /// Lanes cover this much of the latest time.
    static constexpr Duration laneLength = 5s;

    explicit LockLedger(TimePoint began) : began_(began), lookedAt_(began), sampledAt_(began) {}

    void addLook(TimePoint now, const std::vector<SeenLock>& locks, const FileChanges& changes,
                 const std::optional<WalIndexHead>& wal);
    /// Call this after a look that saw every holder. Only such looks give a fair share of reading.
    void addListing(const WatchedFiles::Listing& listing);
    /// Returns what the looks since the last call have seen. Of the state, it fills in the WAL and the holders.
    WatchSample takeSample();
    Capture lanes() const;

private:
    struct Hold {
        TimePoint since;
        std::optional<std::int64_t> mark;
        std::optional<TimePoint> behindSince{};
    };
    struct StateChange {
        TimePoint at;
        LaneState state;
    };
    struct Process {
        WatchedProcess identity;
        std::deque<StateChange> lane{};
    };

    int placeOf(pid_t process);
    LockUse& useOf(pid_t process);
    Hold holdFor(const SeenLock& seen, TimePoint now, bool committed) const;
    void book(const SeenLock& seen, Hold& hold, TimePoint now);
    void extendLanes(const std::vector<SeenLock>& locks);
    void endCheckpoints(const std::map<SeenLock, Hold>& goingOn, TimePoint now);
    void addHolders(WatchSample& sample);

    TimePoint began_;
    TimePoint lookedAt_;
    TimePoint sampledAt_;
    TimePoint listedAt_ = began_;
    std::optional<WalIndexHead> wal_;
    std::map<SeenLock, Hold> holds_;
    std::map<pid_t, int> places_;
    std::vector<Process> processes_;
    std::vector<int> busyPlaces_; ///< These lanes were not idle at the last look.
    std::map<int, LockUse> uses_;
    std::int64_t framesOfTheCheckpoint_ = 0;
    WatchSample sample_;
};

} // namespace pragmascope
