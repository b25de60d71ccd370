#pragma once

// Reads a database's header and wal-index, and asks who has them locked. It only ever opens the files for reading, and
// follows them as they are deleted and made again. No connection of this process may have the database open.

#include "core/datasets/files.h"
#include "core/datasets/lock_holders.h"

#include <array>

namespace pragmascope {

/// The head of the -shm file.
struct WalIndexHead {
    std::uint32_t commits = 0;
    std::uint32_t frames = 0;
    std::uint32_t backfilled = 0;
    std::uint32_t salt = 0; ///< This changes when the WAL restarts.
    std::array<std::uint32_t, walReadSlots> marks{};
};

/// What has happened since the look before.
struct FileChanges {
    std::int64_t commits = 0;
    std::int64_t framesBackfilled = 0;
    bool walRestarted = false;
    bool walCameOrWent = false;
};

class WatchedFiles {
public:
    /// The file need not exist yet. Throws InputError if its folder does not, or it is no SQLite database.
    explicit WatchedFiles(std::filesystem::path database);

    /// Finds the file that now has the database's name, and its journal mode. This is for each sample, not each look.
    void findFiles();
    /// Reads the counters. This takes a few microseconds, as `someLocks` does.
    FileChanges readChanges();
    /// Gives one holder of each lock, so it misses some readers.
    std::vector<SeenLock> someLocks() const;
    struct Listing {
        std::vector<SeenLock> locks;
        std::vector<pid_t> connected; ///< Only in WAL mode does an idle connection show.
    };
    Listing allLocks() const;

    FileAccess access() const { return access_; }
    const std::string& journalMode() const { return journalMode_; }
    /// This is empty outside WAL mode, and without the right to read the -shm file.
    const std::optional<WalIndexHead>& wal() const { return wal_; }
    std::int64_t walBytes() const { return sizeOf(real_ + "-wal"); }

private:
    JournalKind journal() const;
    void readDatabaseHeader(FileChanges& changes);
    void readWalIndex(FileChanges& changes);
    std::string rollbackMode() const;

    std::filesystem::path database_;
    std::string real_; ///< SQLite puts the -wal and -shm files beside the target of a link.
    FileAccess access_ = FileAccess::Missing;
    std::optional<FileDescriptor> file_;
    std::optional<FileDescriptor> walIndex_;
    std::string journalMode_;
    std::optional<std::uint32_t> changeCounter_;
    std::optional<WalIndexHead> wal_;
    std::int64_t modifiedNs_ = 0;
};

} // namespace pragmascope
