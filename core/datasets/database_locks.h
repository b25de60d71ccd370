#pragma once

#include "core/datasets/files.h"

namespace pragmascope {

/// Observes and takes SQLite's locks on a database file without SQLite. No connection of this process may have the file
/// open when this object is destroyed, since closing its descriptor would drop that connection's locks.
class DatabaseLocks {
public:
    /// Opens the file for reading. Throws std::system_error.
    explicit DatabaseLocks(const std::filesystem::path& database);

    const FileDescriptor& file() const { return file_; }

    // These three take no lock, and so hold nobody up.

    /// Some connection is reading or writing. In WAL mode, that is any connection that is open.
    bool inUse() const;
    /// Some connection in a rollback mode is in a write transaction, and so owns the journal.
    bool hasWriter() const;
    /// Some connection holds the EXCLUSIVE lock, and may be changing the file itself.
    bool beingWritten() const;

    /// Takes a reader's SHARED lock unless a writer is in the way. In a rollback mode, nobody can then commit. In WAL
    /// mode commits go on, but the last connection to close leaves the -wal and -shm files where they are.
    bool tryToShare();
    void release();
    bool isShared() const { return shared_; }

private:
    FileDescriptor file_;
    bool shared_ = false;
};

} // namespace pragmascope
