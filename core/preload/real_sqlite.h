#pragma once

// Finds the SQLite that a caller would have reached had this library not been preloaded. A language's module is usually
// loaded later and with its own scope, where RTLD_NEXT does not look. Any thread may call these functions.

#include "core/preload/connection_layout.h"

namespace pragmascope::record {

/// These are the functions of one copy of SQLite.
struct RealSqlite {
    decltype(&sqlite3_open) open = nullptr;
    decltype(&sqlite3_open16) open16 = nullptr;
    decltype(&sqlite3_open_v2) openV2 = nullptr;
    decltype(&sqlite3_step) step = nullptr;
    decltype(&sqlite3_trace) trace = nullptr;
    decltype(&sqlite3_auto_extension) autoExtension = nullptr;
    const void* libversion = nullptr;
};

/// Call this once, as the library is loaded.
void lookForSqliteOfTheProgram();

/// `caller` is a return address. The functions are null only if the process has no SQLite.
RealSqlite realSqliteFor(const void* caller);

} // namespace pragmascope::record
