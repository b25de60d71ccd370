// All that pragmascope-record.so exports. Preloaded, it stands in front of SQLite's functions that open, step and
// trace. Loaded as an extension, it reaches a SQLite that is linked into the program. Outside a recording it only
// passes on.

#include "core/preload/channel_writer.h"
#include "core/preload/real_sqlite.h"
#include "core/preload/tracer.h"

#include <cerrno>

namespace {

using namespace pragmascope::record;

[[gnu::constructor]] void onLoad() {
    const int errorBefore = errno;
    joinChannel();
    lookForSqliteOfTheProgram();
    errno = errorBefore;
}

// SQLite keeps each automatic extension once, however often it is asked.
void traceNewConnections(decltype(&sqlite3_auto_extension) autoExtension) {
    if (autoExtension && isRecording()) {
        // NOLINTNEXTLINE(bugprone-casting-through-void): SQLite declares every entry point without its parameters
        autoExtension(reinterpret_cast<void (*)()>(reinterpret_cast<void*>(traceConnection)));
    }
}

template <class Function, class... Arguments>
int openWith(Function RealSqlite::* function, const void* caller, Arguments... arguments) {
    const RealSqlite sqlite = realSqliteFor(caller);
    traceNewConnections(sqlite.autoExtension);
    return sqlite.*function ? (sqlite.*function)(arguments...) : SQLITE_MISUSE;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name): SQLite's names
extern "C" {

[[gnu::visibility("default")]] int sqlite3_open(const char* path, sqlite3** connection) {
    return openWith(&RealSqlite::open, __builtin_return_address(0), path, connection);
}

[[gnu::visibility("default")]] int sqlite3_open16(const void* path, sqlite3** connection) {
    return openWith(&RealSqlite::open16, __builtin_return_address(0), path, connection);
}

[[gnu::visibility("default")]] int sqlite3_open_v2(const char* path, sqlite3** connection, int flags, const char* vfs) {
    return openWith(&RealSqlite::openV2, __builtin_return_address(0), path, connection, flags, vfs);
}

[[gnu::visibility("default")]] int sqlite3_step(sqlite3_stmt* statement) {
    const RealSqlite sqlite = realSqliteFor(__builtin_return_address(0));
    return sqlite.step ? stepAndNoteResult(statement, sqlite.step, sqlite.libversion) : SQLITE_MISUSE;
}

/// A program may free the context that this returns.
[[gnu::visibility("default")]] void* sqlite3_trace(sqlite3* connection, void (*hook)(void*, const char*),
                                                   void* context) {
    const RealSqlite sqlite = realSqliteFor(__builtin_return_address(0));
    return sqlite.trace ? contextOfTheProgramIn(sqlite.trace(connection, hook, context)) : nullptr;
}

/// SQLite derives this name from the file's. It covers this connection, and every one that is opened later.
[[gnu::visibility("default")]] int sqlite3_pragmascoperecord_init(sqlite3* connection, char** error,
                                                                  const sqlite3_api_routines* api) {
    traceConnection(connection, error, api);
    traceNewConnections(api->auto_extension);
    return SQLITE_OK;
}
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
