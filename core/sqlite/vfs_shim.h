#pragma once

// What VFSes that wrap another have in common. `File` begins with an sqlite3_file, and SQLite allocates it with the
// wrapped VFS's file right behind.

#include <sqlite3.h>

namespace pragmascope::sqlite {

template <class File>
sqlite3_file* wrappedFileOf(sqlite3_file* file) {
    static_assert(sizeof(File) % alignof(sqlite3_int64) == 0);
    return reinterpret_cast<sqlite3_file*>(reinterpret_cast<File*>(file) + 1);
}

template <class File, auto Method, class Result = int, class... Arguments>
Result handOn(sqlite3_file* file, Arguments... arguments) {
    sqlite3_file* wrapped = wrappedFileOf<File>(file);
    return (wrapped->pMethods->*Method)(wrapped, arguments...);
}

/// Returns methods that forward every call unchanged. Below version 3, SQLite would silently turn mmap off.
template <class File>
constexpr sqlite3_io_methods methodsThatHandOn() {
    using Methods = sqlite3_io_methods;
    return {.iVersion = 3,
            .xClose = handOn<File, &Methods::xClose>,
            .xRead = handOn<File, &Methods::xRead>,
            .xWrite = handOn<File, &Methods::xWrite>,
            .xTruncate = handOn<File, &Methods::xTruncate>,
            .xSync = handOn<File, &Methods::xSync>,
            .xFileSize = handOn<File, &Methods::xFileSize>,
            .xLock = handOn<File, &Methods::xLock>,
            .xUnlock = handOn<File, &Methods::xUnlock>,
            .xCheckReservedLock = handOn<File, &Methods::xCheckReservedLock>,
            .xFileControl = handOn<File, &Methods::xFileControl>,
            .xSectorSize = handOn<File, &Methods::xSectorSize>,
            .xDeviceCharacteristics = handOn<File, &Methods::xDeviceCharacteristics>,
            .xShmMap = handOn<File, &Methods::xShmMap>,
            .xShmLock = handOn<File, &Methods::xShmLock>,
            .xShmBarrier = handOn<File, &Methods::xShmBarrier, void>,
            .xShmUnmap = handOn<File, &Methods::xShmUnmap>,
            .xFetch = handOn<File, &Methods::xFetch>,
            .xUnfetch = handOn<File, &Methods::xUnfetch>};
}

} // namespace pragmascope::sqlite
