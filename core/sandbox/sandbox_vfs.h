#pragma once

// The sandbox's own VFS, above the probe's. It hands every call on, and adds three things.
//
// - It keeps each file as it was at its last sync, which is what a power cut puts back. A deletion lasts only once the
//   folder has been synced. That is one bad case, not the worst: a real disk can also keep some unsynced writes.
// - It tells which pages are read, and from where.
// - It turns the sleeps of SQLite's own busy handler into turns for the other connections.

#include "core/protocol/sandbox_messages.h"
#include "core/sandbox/sandbox_files.h"
#include "core/sqlite/default_vfs.h"

#include <sqlite3.h>

namespace pragmascope::sandbox {

/// While this object lives it is SQLite's default VFS. Only one thread may be inside SQLite at a time.
class SandboxVfs {
public:
    /// The client whose turn it is, which is told what SQLite does on its behalf.
    class Caller {
    public:
        /// For a read from the WAL, only the frame is known and not the page.
        virtual void onRead(PageRead read) = 0;
        virtual void sleepFor(Duration length) = 0;
        /// SQLite's busy handler ignores an interrupt, so a lock that is refused then fails with SQLITE_INTERRUPT.
        virtual bool interrupted() const = 0;

    protected:
        ~Caller() = default;
    };

    explicit SandboxVfs(const SandboxFiles& files);
    SandboxVfs(const SandboxVfs&) = delete;
    SandboxVfs& operator=(const SandboxVfs&) = delete;
    ~SandboxVfs();

    /// `caller` may be null.
    void setCaller(Caller* caller);

    struct Shared;

private:
    std::unique_ptr<Shared> shared_;
    sqlite::DefaultVfs<Shared> registration_;
};

} // namespace pragmascope::sandbox
