#pragma once

// A user's own database file, which is only ever read. Everything here throws InputError that names the cause.

#include "core/sqlite/connection.h"

namespace pragmascope {

class Original {
public:
    /// Looks at its files. No connection of this process may have it open, since that closes descriptors of them.
    explicit Original(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    /// Changes with every commit, also one that has only reached the WAL.
    const std::string& fingerprint() const { return fingerprint_; }
    bool walMode() const { return walMode_; }
    std::int64_t bytes() const;
    std::int64_t walBytes() const;
    /// In WAL mode with no shared index, so nobody has it open. SQLite would have to make files beside it to read it.
    bool isClosed() const { return closed_; }

    /// Read-only. A closed one is read without its WAL, which only a crash leaves behind.
    sqlite::Connection open() const;
    /// It has a journal that only a connection that may write could play back.
    static bool needsRecovery(const sqlite::Error& error);
    [[noreturn]] void refuse(const sqlite::Error& error) const;

private:
    std::filesystem::path path_;
    std::string fingerprint_;
    bool walMode_ = false;
    bool closed_ = false;
};

} // namespace pragmascope
