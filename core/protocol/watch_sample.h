#pragma once

// What a runner sees of a database that other programs are using. A time comes from looking now and then, so it is
// good to about `watchInterval`.

#include "core/protocol/observations.h"
#include "core/support/host_locks.h"

#include <string>

namespace pragmascope {

/// The mean time between two looks at the locks.
constexpr Duration watchInterval = 4ms;
/// A watch tells this many processes apart, and counts any others as the last.
constexpr int mostWatchedProcesses = 1000;

/// The first three are WAL mode's. The others are the ladder on the database file, from the weakest up.
enum class WatchedLock { Read, Checkpoint, Write, Shared, Reserved, Pending, Exclusive };

/// These return the names that the result file uses, such as "write" and "stopped".
std::string_view nameOf(WatchedLock lock);
namespace host {
std::string_view nameOf(ProcessState state);
} // namespace host

/// Whether the lock keeps every other connection from writing, because its holder is writing.
constexpr bool isAWriteLock(WatchedLock lock) {
    return lock == WatchedLock::Write || lock >= WatchedLock::Reserved;
}

struct WatchedProcess {
    int pid = host::unseenProcess;
    std::string command{};
    host::ProcessState state = host::ProcessState::Unknown;
    std::string commandLine{}; ///< This can hold secrets, so it is shown live and never saved or exported.

    /// Returns "gunicorn (4242)".
    std::string name() const;
    bool operator==(const WatchedProcess&) const = default;
};

struct LockHolder {
    WatchedProcess process;
    WatchedLock lock = WatchedLock::Read;
    std::optional<std::int64_t> mark{}; ///< The last frame that a reader can see. Zero ignores the WAL.
    Duration heldFor{};                 ///< This counts from the look that first saw the lock.

    bool operator==(const LockHolder&) const = default;
};

/// What one process was seen to do. These add up over samples.
struct LockUse {
    Duration writing{};
    Duration reading{};
    Duration waitingForReaders{};  ///< The time with a PENDING lock.
    Duration longestWrite{};       ///< The longest time with the write lock and no commit.
    Duration longestRead{};        ///< The longest time with a SHARED lock, or on a snapshot that the WAL has passed.
    std::int64_t framesBehind = 0; ///< The most frames that the WAL had beyond the process's snapshot.
    bool stoppedWithALock = false;

    LockUse& operator+=(const LockUse& other);
    bool operator==(const LockUse&) const = default;
};

struct ProcessActivity {
    int place = 0; ///< Processes are numbered from 0 as they are first seen. A lane's connection has the same place.
    WatchedProcess process{};
    LockUse use{};

    bool operator==(const ProcessActivity&) const = default;
};

enum class FileAccess { Readable, NoRights, Missing };
std::string_view nameOf(FileAccess access);

/// The database at one moment.
struct WatchedState {
    FileAccess access = FileAccess::Missing;
    std::string journalMode{}; ///< This is empty unless the file is readable.
    std::optional<WalState> wal{};
    std::int64_t walBytes = 0;
    std::vector<LockHolder> holders{}; ///< Write locks come first, and then the oldest snapshots.

    bool operator==(const WatchedState&) const = default;
};

struct WatchSample {
    Duration length{};
    WatchedState state{}; ///< This is the state at the end of the sample.
    std::int64_t commits = 0;
    std::int64_t checkpoints = 0; ///< Counts the looks at which more frames had been copied into the database.
    std::int64_t walRestarts = 0;
    bool walCameOrWent = false; ///< Commits are then undercounted, since their counter goes with the WAL.
    std::vector<ProcessActivity> processes{};
    std::vector<CheckpointSpan> checkpointSpans{};
    std::optional<Capture> capture{};

    bool operator==(const WatchSample&) const = default;
};

} // namespace pragmascope
