#pragma once

// Tells which of SQLite's locks each process holds, from the bytes that it has locked.

#include "core/protocol/watch_sample.h"

#include <span>

namespace pragmascope {

// SQLite's file format sets these bytes of the database aside for locks.
constexpr std::int64_t pendingByte = 0x4000'0000;
constexpr std::int64_t reservedByte = pendingByte + 1;
constexpr std::int64_t firstSharedByte = pendingByte + 2;
constexpr std::int64_t sharedBytes = 510;

// These are bytes of the -shm file.
constexpr std::int64_t walWriteByte = 120;
constexpr std::int64_t walCheckpointByte = 121;
constexpr std::int64_t firstWalReadByte = 123;
constexpr int walReadSlots = 5;

struct SeenLock {
    pid_t process = host::unseenProcess;
    WatchedLock lock = WatchedLock::Read;
    int slot = 0; ///< This is the read slot of a WatchedLock::Read.

    auto operator<=>(const SeenLock&) const = default;
};

enum class JournalKind { Rollback, Wal };

/// Gives each process its strongest lock on the database file, and its locks of the WAL. In WAL mode every open
/// connection has a SHARED lock, and a writer has a snapshot, so those two are left out.
std::vector<SeenLock> sqliteLocksAmong(std::span<const host::LockedBytes> onTheDatabase,
                                       std::span<const host::LockedBytes> onTheWalIndex, JournalKind journal);

/// Returns a clause such as "python3 (4242), which is stopped, holds the exclusive lock", or nothing if no other
/// process is seen with a write lock. This opens no file of the database, so the caller may have a connection open.
std::string describeWriteLockHolder(const std::filesystem::path& database);

} // namespace pragmascope
