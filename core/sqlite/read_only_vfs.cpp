#include "core/sqlite/read_only_vfs.h"

#include <sqlite3.h>
#include <sys/types.h>

namespace pragmascope::sqlite {
namespace {

sqlite3_vfs* unixVfs() {
    return sqlite3_vfs_find("unix");
}

int openForReading(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags, int* grantedFlags) {
    if (name) { // A temporary file for sorting has no name, and lies elsewhere.
        flags &= ~(SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_EXCLUSIVE | SQLITE_OPEN_DELETEONCLOSE);
        flags |= SQLITE_OPEN_READONLY;
    }
    return unixVfs()->xOpen(unixVfs(), name, file, flags, grantedFlags);
}

int refuseToDelete(sqlite3_vfs* /*vfs*/, const char* /*name*/, int /*syncFolder*/) {
    return SQLITE_READONLY;
}

} // namespace

const char* readOnlyVfs() {
    static sqlite3_vfs vfs;
    static const char* const name = [] {
        vfs = *unixVfs();
        vfs.zName = "pragmascope-read-only";
        vfs.xOpen = openForReading;
        vfs.xDelete = refuseToDelete;
        // SQLite gives the -wal and -shm files the database's owner and mode, even where it only reads them. This turns
        // that off for the whole process, whose own files have but one owner.
        vfs.xSetSystemCall(&vfs, "fchown", reinterpret_cast<sqlite3_syscall_ptr>(+[](int, uid_t, gid_t) { return 0; }));
        vfs.xSetSystemCall(&vfs, "fchmod", reinterpret_cast<sqlite3_syscall_ptr>(+[](int, mode_t) { return 0; }));
        sqlite3_vfs_register(&vfs, 0);
        return vfs.zName;
    }();
    return name;
}

} // namespace pragmascope::sqlite
