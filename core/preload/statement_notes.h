#pragma once

// Fills in the event of one statement, from its first step to its last.

#include "core/preload/connection_layout.h"
#include "core/record_channel/channel.h"

namespace pragmascope::record {

/// The statements of one connection that have begun and not ended. Call these only from the connection's trace hook.
class RunningStatements {
public:
    /// Copies the SQL now, since a program may free its bound values before the statement ends.
    void begin(const sqlite3_api_routines& api, sqlite3_stmt* statement, std::uint32_t connection, int busyTimeoutMs);
    void end(const sqlite3_api_routines& api, sqlite3_stmt* statement);
    void abandonAll();

private:
    struct Entry {
        sqlite3_stmt* statement = nullptr;
        Slot* slot = nullptr;
        std::int32_t process = 0; ///< After a fork, the slot is still the parent's.
    };

    /// Empties the entry, and returns its slot if that belongs to this process.
    static Slot* take(Entry& entry);

    std::array<Entry, 8> entries_{};
};

/// If this statement ends on this thread, its event waits for `noteResult`. Returns the statement awaited until now.
sqlite3_stmt* awaitResultOf(sqlite3_stmt* statement);
void noteResult(int extendedCode);

} // namespace pragmascope::record
