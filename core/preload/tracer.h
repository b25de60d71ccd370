#pragma once

// Notes what a program's connections do, through SQLite's trace hook. A hook of the program's own is called first, just
// as it would have been. Any thread may call these functions.

#include "core/preload/connection_layout.h"

namespace pragmascope::record {

/// Starts to note a connection. This has the shape of an extension's entry point, and never fails the caller.
int traceConnection(sqlite3* connection, char** error, const sqlite3_api_routines* api);

/// Takes the context of a trace hook. If the hook is ours, returns that of the program's hook behind it.
void* contextOfTheProgramIn(void* context);

/// Steps a statement with `step`, and notes its result code, which the trace hook is not told. If the program has
/// replaced the hook, it is put back. `libversion` is that function of the same copy of SQLite as `step`.
int stepAndNoteResult(sqlite3_stmt* statement, int (*step)(sqlite3_stmt*), const void* libversion);

} // namespace pragmascope::record
