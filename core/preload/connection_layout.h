#pragma once

// SQLite has no call that returns a connection's trace hook or its busy timeout. The recorder needs the first, to keep
// the program's own hook working, and may run no SQL for the second. So it sets each on a scratch connection of the
// same library, and finds where the value went. A program's own connection is then only read.

#define SQLITE_CORE // Without this, the header would turn every sqlite3_ name into a macro.
#include <sqlite3ext.h>

#include <cstddef>
#include <optional>

namespace pragmascope::record {

using TraceCallback = int (*)(unsigned event, void* context, void* subject, void* detail);

struct TraceHook {
    unsigned mask = 0;
    TraceCallback callback = nullptr;
    void* context = nullptr;
};

class ConnectionLayout {
public:
    /// Opens and closes a connection in memory. Returns nothing for a SQLite whose hook cannot be found.
    static std::optional<ConnectionLayout> measure(const sqlite3_api_routines& api);

    TraceHook hookOf(const sqlite3* connection) const;
    /// Returns milliseconds, or one of EventHead's two marks.
    int busyTimeoutOf(const sqlite3* connection) const;

private:
    bool findHook(const sqlite3_api_routines& api, sqlite3* scratch, std::size_t bytes);
    void findBusyHandler(const sqlite3_api_routines& api, sqlite3* scratch, std::size_t bytes);

    // These are offsets in bytes. No wanted member comes first in a connection, so zero means that it was not found.
    std::size_t mask_ = 0;
    std::size_t callback_ = 0;
    std::size_t context_ = 0;
    std::size_t busyHandler_ = 0;
    std::size_t busyTimeout_ = 0;
    const void* usualBusyHandler_ = nullptr;
};

} // namespace pragmascope::record
