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
Result forwardCall(sqlite3_file* file, Arguments... arguments) {
    sqlite3_file* wrapped = wrappedFileOf<File>(file);
    return (wrapped->pMethods->*Method)(wrapped, arguments...);
}

/// Returns methods that forward every call unchanged. Below version 3, SQLite would silently turn mmap off.
template <class File>
constexpr sqlite3_io_methods methodsThatForward() {
    using Methods = sqlite3_io_methods;
    return {.iVersion = 3,
            .xClose = forwardCall<File, &Methods::xClose>,
            .xRead = forwardCall<File, &Methods::xRead>,
            .xWrite = forwardCall<File, &Methods::xWrite>,
            .xTruncate = forwardCall<File, &Methods::xTruncate>,
            .xSync = forwardCall<File, &Methods::xSync>,
            .xFileSize = forwardCall<File, &Methods::xFileSize>,
            .xLock = forwardCall<File, &Methods::xLock>,
            .xUnlock = forwardCall<File, &Methods::xUnlock>,
            .xCheckReservedLock = forwardCall<File, &Methods::xCheckReservedLock>,
            .xFileControl = forwardCall<File, &Methods::xFileControl>,
            .xSectorSize = forwardCall<File, &Methods::xSectorSize>,
            .xDeviceCharacteristics = forwardCall<File, &Methods::xDeviceCharacteristics>,
            .xShmMap = forwardCall<File, &Methods::xShmMap>,
            .xShmLock = forwardCall<File, &Methods::xShmLock>,
            .xShmBarrier = forwardCall<File, &Methods::xShmBarrier, void>,
            .xShmUnmap = forwardCall<File, &Methods::xShmUnmap>,
            .xFetch = forwardCall<File, &Methods::xFetch>,
            .xUnfetch = forwardCall<File, &Methods::xUnfetch>};
}

} // namespace pragmascope::sqlite
