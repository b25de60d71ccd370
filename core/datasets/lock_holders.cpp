#include "core/datasets/lock_holders.h"

#include "core/support/lists.h"

#include <unistd.h>

#include <algorithm>
#include <map>

namespace pragmascope {
namespace {

std::optional<WatchedLock> rungOf(const host::LockedBytes& bytes) {
    if (bytes.lock == host::FileLock::Read) {
        return bytes.covers(firstSharedByte) ? std::optional(WatchedLock::Shared) : std::nullopt;
    }
    for (const auto& [byte, lock] :
         {std::pair(firstSharedByte, WatchedLock::Exclusive), std::pair(pendingByte, WatchedLock::Pending),
          std::pair(reservedByte, WatchedLock::Reserved)}) {
        if (bytes.covers(byte)) {
            return lock;
        }
    }
    return std::nullopt;
}

// The kernel merges a process's neighbouring locks, so one range can be several of SQLite's.
void addWalLocks(const host::LockedBytes& bytes, std::vector<SeenLock>& locks) {
    if (bytes.lock == host::FileLock::Write && bytes.covers(walWriteByte)) {
        addIfNew(locks, {bytes.process, WatchedLock::Write});
    }
    if (bytes.lock == host::FileLock::Write && bytes.covers(walCheckpointByte)) {
        addIfNew(locks, {bytes.process, WatchedLock::Checkpoint});
    }
    for (int slot = 0; slot < walReadSlots && bytes.lock == host::FileLock::Read; ++slot) {
        if (bytes.covers(firstWalReadByte + slot)) {
            addIfNew(locks, {bytes.process, WatchedLock::Read, slot});
        }
    }
}

} // namespace

std::vector<SeenLock> sqliteLocksAmong(std::span<const host::LockedBytes> onTheDatabase,
                                       std::span<const host::LockedBytes> onTheWalIndex, JournalKind journal) {
    std::map<pid_t, WatchedLock> strongest;
    for (const host::LockedBytes& bytes : onTheDatabase) {
        if (const auto lock = rungOf(bytes); lock && (lock != WatchedLock::Shared || journal != JournalKind::Wal)) {
            strongest[bytes.process] = std::max(strongest[bytes.process], *lock);
        }
    }
    std::vector<SeenLock> locks = mapped(strongest, [](const auto& each) { return SeenLock{each.first, each.second}; });
    for (const host::LockedBytes& bytes : onTheWalIndex) {
        addWalLocks(bytes, locks);
    }
    if (const auto writer = std::ranges::find(locks, WatchedLock::Write, &SeenLock::lock); writer != locks.end()) {
        const auto isItsSnapshot = [process = writer->process](const SeenLock& each) {
            return each.process == process && each.lock == WatchedLock::Read;
        };
        if (std::ranges::count_if(locks, isItsSnapshot) == 1) {
            std::erase_if(locks, isItsSnapshot);
        }
    }
    return locks;
}

std::string describeWriteLockHolder(const std::filesystem::path& database) {
    std::error_code missing;
    const std::string real = std::filesystem::canonical(database, missing);
    const auto locks = host::allLocksOn({real, real + "-shm"});
    for (const SeenLock& each : sqliteLocksAmong(locks[0], locks[1], JournalKind::Wal)) {
        if (isAWriteLock(each.lock) && each.process != getpid() && each.process != host::unseenProcess) {
            const auto [command, state] = host::identityOf(each.process);
            return WatchedProcess{each.process, command}.name() +
                   (state == host::ProcessState::Stopped ? ", which is stopped," : "") + " holds the " +
                   std::string(nameOf(each.lock)) + " lock";
        }
    }
    return {};
}

} // namespace pragmascope
