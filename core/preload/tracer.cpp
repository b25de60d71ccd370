#include "core/preload/tracer.h"

#include "core/preload/channel_writer.h"
#include "core/preload/statement_notes.h"

#include <dlfcn.h>

#include <algorithm>
#include <cerrno>
#include <utility>

namespace pragmascope::record {
namespace {

/// A process can hold several copies of SQLite, such as the system's and one that is linked into a module.
struct SqliteCopy {
    std::atomic<const sqlite3_api_routines*> api = nullptr; ///< This is set last.
    ConnectionLayout layout;
};

/// SQLite calls the hook with the connection's mutex held, so one thread at a time uses this.
struct TracedConnection {
    sqlite3* handle = nullptr;
    const SqliteCopy* sqlite = nullptr;
    TraceHook programsHook;
    std::uint32_t number = 0;
    std::int32_t announcedIn = 0; ///< A connection that a fork has inherited is announced again.
    RunningStatements running;
};

constexpr std::size_t mostConnections = 1024;
constexpr unsigned wantedEvents = SQLITE_TRACE_STMT | SQLITE_TRACE_PROFILE | SQLITE_TRACE_CLOSE;
/// sqlite3_trace() sets this bit of the mask, and its callback takes a context and the SQL.
constexpr unsigned oldStyleHook = 0x40;

// These tables need no allocation and no lock of their own, so that a fork can come at any moment.
constinit std::array<SqliteCopy, 16> copies;
constinit std::atomic<std::size_t> copiesClaimed = 0;
constinit std::atomic<std::int32_t> libraryAnnouncedIn = 0;
constinit std::array<std::atomic<sqlite3*>, mostConnections> handles{};
constinit std::array<TracedConnection, mostConnections> connections;
thread_local bool measuringLayout = false;

const SqliteCopy* copyWith(const void* libversion) {
    const auto* const found = std::ranges::find_if(copies, [&](const SqliteCopy& copy) {
        const sqlite3_api_routines* api = copy.api;
        return api && reinterpret_cast<const void*>(api->libversion) == libversion;
    });
    return found == copies.end() ? nullptr : found;
}

const SqliteCopy* copyFor(const sqlite3_api_routines& api) {
    const auto* const libversion = reinterpret_cast<const void*>(api.libversion);
    if (const SqliteCopy* known = copyWith(libversion)) {
        return known;
    }
    measuringLayout = true;
    const std::optional<ConnectionLayout> layout = ConnectionLayout::measure(api);
    measuringLayout = false;
    // Another thread may have got there meanwhile.
    if (!layout || copyWith(libversion) || copiesClaimed >= copies.size()) {
        return copyWith(libversion);
    }
    const std::size_t index = copiesClaimed++;
    if (index >= copies.size()) {
        return nullptr;
    }
    copies[index].layout = *layout;
    copies[index].api = &api;
    return &copies[index];
}

void announceLibrary(const sqlite3_api_routines& api) {
    Slot* slot = libraryAnnouncedIn == processId() ? nullptr : claimSlot(EventKind::Library, 0);
    if (!slot) {
        return;
    }
    if (Dl_info origin{}; dladdr(reinterpret_cast<const void*>(api.libversion), &origin) != 0) {
        append(*slot, origin.dli_fname);
    }
    append(*slot, "\n");
    append(*slot, api.libversion());
    for (int index = 0; const char* option = api.compileoption_get ? api.compileoption_get(index) : nullptr; ++index) {
        append(*slot, " ");
        append(*slot, option);
    }
    publish(*slot);
    libraryAnnouncedIn = processId();
}

// Returns false if there was no room, and is then tried again at the next statement.
bool announce(TracedConnection& traced) {
    if (traced.announcedIn == processId()) {
        return true;
    }
    const sqlite3_api_routines& api = *traced.sqlite->api;
    announceLibrary(api);
    traced.number = newConnectionNumber();
    Slot* slot = claimSlot(EventKind::Open, traced.number);
    if (!slot) {
        return false;
    }
    const char* path = api.db_filename(traced.handle, "main");
    append(*slot, path ? path : "");
    publish(*slot);
    traced.announcedIn = processId();
    return true;
}

void callProgramsHook(const TracedConnection& traced, unsigned event, void* subject, void* detail) {
    const TraceHook& hook = traced.programsHook;
    if (hook.callback && (hook.mask & event) != 0) {
        hook.callback(event, hook.context, subject, detail);
    } else if (hook.callback && (hook.mask & oldStyleHook) != 0 && event == SQLITE_TRACE_STMT) {
        const sqlite3_api_routines& api = *traced.sqlite->api;
        auto* statement = static_cast<sqlite3_stmt*>(subject);
        char* expanded = detail == api.sql(statement) ? api.expanded_sql(statement) : nullptr;
        // NOLINTNEXTLINE(bugprone-casting-through-void): SQLite keeps both kinds of callback in one union
        reinterpret_cast<void (*)(void*, const char*)>(reinterpret_cast<void*>(hook.callback))(
            hook.context, expanded ? expanded : static_cast<const char*>(detail));
        api.free(expanded);
    }
}

// A close can fail, or leave statements running, so the hook must not outlast the entry.
void forget(TracedConnection& traced) {
    const TraceHook& hook = traced.programsHook;
    traced.sqlite->api.load()->trace_v2(traced.handle, hook.mask, hook.callback, hook.context);
    traced.running.abandonAll();
    if (Slot* slot =
            isRecording() && traced.announcedIn == processId() ? claimSlot(EventKind::Close, traced.number) : nullptr) {
        publish(*slot);
    }
    handles[&traced - connections.data()] = nullptr;
}

int onTraceEvent(unsigned event, void* context, void* subject, void* detail) {
    auto& traced = *static_cast<TracedConnection*>(context);
    callProgramsHook(traced, event, subject, detail);
    const int errorBefore = errno;
    const sqlite3_api_routines& api = *traced.sqlite->api;
    auto* statement = static_cast<sqlite3_stmt*>(subject);
    // For a trigger, or the SQL that a virtual table runs, the detail is a comment and not the statement's own text.
    if (event == SQLITE_TRACE_STMT && isRecording() && detail == api.sql(statement) && announce(traced)) {
        traced.running.begin(api, statement, traced.number, traced.sqlite->layout.busyTimeoutOf(traced.handle));
    } else if (event == SQLITE_TRACE_PROFILE) {
        traced.running.end(api, statement);
    } else if (event == SQLITE_TRACE_CLOSE) {
        forget(traced);
    }
    errno = errorBefore;
    return 0;
}

enum class Age { New, Known };

TracedConnection* entryFor(sqlite3* handle, Age age) {
    auto* found = std::ranges::find(handles, handle, [](const std::atomic<sqlite3*>& each) { return each.load(); });
    if (found != handles.end() && age == Age::Known) {
        return &connections[found - handles.begin()];
    }
    if (found == handles.end()) {
        found = std::ranges::find_if(handles, [&](std::atomic<sqlite3*>& each) {
            sqlite3* none = nullptr;
            return !each.load() && each.compare_exchange_strong(none, handle);
        });
    }
    return found == handles.end() ? nullptr : &(connections[found - handles.begin()] = {handle});
}

void installHook(sqlite3* handle, const SqliteCopy& sqlite, Age age) {
    if (sqlite.layout.hookOf(handle).callback == onTraceEvent) {
        return;
    }
    const sqlite3_api_routines& api = *sqlite.api;
    sqlite3_mutex* mutex = api.mutex_enter ? api.db_mutex(handle) : nullptr;
    if (mutex) {
        api.mutex_enter(mutex);
    }
    const TraceHook present = sqlite.layout.hookOf(handle);
    if (TracedConnection* traced = present.callback == onTraceEvent ? nullptr : entryFor(handle, age)) {
        traced->sqlite = &sqlite;
        traced->programsHook = present;
        api.trace_v2(handle, wantedEvents | (present.mask & SQLITE_TRACE_ROW), onTraceEvent, traced);
    }
    if (mutex) {
        api.mutex_leave(mutex);
    }
}

} // namespace

int traceConnection(sqlite3* connection, char** /*error*/, const sqlite3_api_routines* api) {
    if (const SqliteCopy* sqlite = api && isRecording() && !measuringLayout ? copyFor(*api) : nullptr) {
        noteAConnection();
        installHook(connection, *sqlite, Age::New);
    }
    return SQLITE_OK;
}

void* contextOfTheProgramIn(void* context) {
    auto* const ours = std::ranges::find(connections, context, [](TracedConnection& each) -> void* { return &each; });
    return ours == connections.end() ? context : ours->programsHook.context;
}

int stepAndNoteResult(sqlite3_stmt* statement, int (*step)(sqlite3_stmt*), const void* libversion) {
    const SqliteCopy* sqlite = statement && isRecording() ? copyWith(libversion) : nullptr;
    sqlite3* handle = sqlite ? sqlite->api.load()->db_handle(statement) : nullptr;
    if (!handle) {
        return step(statement);
    }
    installHook(handle, *sqlite, Age::Known);
    sqlite3_stmt* outer = awaitResultOf(statement);
    const int code = step(statement);
    const bool worked = code == SQLITE_ROW || code == SQLITE_DONE;
    if (code == SQLITE_DONE && sqlite->layout.hookOf(handle).callback != onTraceEvent) {
        noteADroppedEvent(); // The process has more connections than the table has room for.
    }
    noteResult(worked ? SQLITE_OK : sqlite->api.load()->extended_errcode(handle));
    awaitResultOf(outer);
    return code;
}

} // namespace pragmascope::record
