#pragma once

// A user's own database file. Its files are only ever opened for reading, and none is created or deleted. Everything
// here throws InputError that names the cause.

#include "core/sqlite/connection.h"

namespace pragmascope {

/// The state of a user's database file at one moment.
class Original {
public:
    /// No connection of this process may have the file open, since this closes descriptors of it.
    explicit Original(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    /// `suffix` is "-wal", "-shm" or "-journal".
    std::filesystem::path sideFile(const char* suffix) const { return std::filesystem::path(path_) += suffix; }
    /// The fingerprint changes with every commit, even one that has only reached the WAL.
    const std::string& fingerprint() const { return fingerprint_; }
    bool hasChanged() const { return Original(path_).fingerprint_ != fingerprint_; }
    /// In a rollback mode, this differs after each commit, and not after a transaction that is still open.
    const std::string& changeCounter() const { return changeCounter_; }
    bool walMode() const { return walMode_; }
    std::int64_t bytes() const;
    std::int64_t walBytes() const;
    /// A journal lies beside the file with pages to put back. Unless a writer is at work, a crash has left it.
    bool hasFilledJournal() const;

    [[noreturn]] void refuse(const sqlite::Error& error) const;

private:
    std::filesystem::path path_;
    std::string fingerprint_;
    std::string changeCounter_;
    bool walMode_ = false;
};

/// Gives `use` a connection to the user's own file, for a quick read that never holds up a commit. In a rollback mode
/// that means taking no lock, so `use` may see parts of two commits, and is called again if it fails meanwhile. Returns
/// false if only a snapshot can be read, as after a crash.
bool readInPlace(const std::filesystem::path& path, const std::function<void(sqlite::Connection&)>& use);

} // namespace pragmascope
