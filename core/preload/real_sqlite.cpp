#include "core/preload/real_sqlite.h"

#include <dlfcn.h>
#include <link.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>

namespace pragmascope::record {
namespace {

/// A caller whose module has no SQLite of its own is kept with null functions.
struct KnownCaller {
    std::atomic<const void*> address = nullptr; ///< This is set last.
    RealSqlite sqlite;
};

// Every module binds to a SQLite that the program was started with.
constinit RealSqlite ofTheProgram;
constinit std::array<KnownCaller, 256> knownCallers;
constinit std::atomic<std::size_t> callersClaimed = 0;
thread_local RealSqlite lastUsed;

const link_map* moduleAt(const void* address) {
    Dl_info unused{};
    void* found = nullptr;
    return dladdr1(address, &unused, &found, RTLD_DL_LINKMAP) != 0 ? static_cast<const link_map*>(found) : nullptr;
}

template <class Function>
void lookUp(Function& function, void* scope, const char* name) {
    function = reinterpret_cast<Function>(dlsym(scope, name));
}

RealSqlite sqliteIn(void* scope) {
    RealSqlite found;
    found.libversion = dlsym(scope, "sqlite3_libversion");
    if (found.libversion) {
        lookUp(found.open, scope, "sqlite3_open");
        lookUp(found.open16, scope, "sqlite3_open16");
        lookUp(found.openV2, scope, "sqlite3_open_v2");
        lookUp(found.step, scope, "sqlite3_step");
        lookUp(found.trace, scope, "sqlite3_trace");
        lookUp(found.autoExtension, scope, "sqlite3_auto_extension");
    }
    if (!found.trace) {
        dlerror(); // NOLINT(concurrency-mt-unsafe): the program must not find this failure, which is the thread's own
    }
    return found;
}

// The handle is never closed, so that the functions stay where they are. The program itself has no name, and its scope
// would lead back to this library.
RealSqlite sqliteOfModule(const link_map* loaded) {
    void* handle = loaded && *loaded->l_name != '\0' ? dlopen(loaded->l_name, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    const RealSqlite found = handle ? sqliteIn(handle) : RealSqlite();
    if (handle && !found.step) {
        dlclose(handle);
    }
    return found;
}

bool wasLoadedBefore(const link_map* earlier, const link_map* later) {
    while (later && later != earlier) {
        later = later->l_prev;
    }
    return later != nullptr;
}

// A module binds to a global SQLite only if that was there first, and otherwise to its own.
RealSqlite sqliteThatBindsTo(const void* caller) {
    const link_map* loaded = moduleAt(caller);
    const RealSqlite global = sqliteIn(RTLD_NEXT);
    const RealSqlite own = sqliteOfModule(loaded);
    return global.step && (!own.step || wasLoadedBefore(moduleAt(global.libversion), loaded)) ? global : own;
}

RealSqlite anySqlite() {
    RealSqlite found;
    for (const link_map* each = moduleAt(&ofTheProgram); each && !found.step; each = each->l_next) {
        found = sqliteOfModule(each);
    }
    return found;
}

RealSqlite rememberedFor(const void* caller) {
    const std::size_t known = callersClaimed;
    for (std::size_t index = 0; index < known && index < knownCallers.size(); ++index) {
        if (knownCallers[index].address.load(std::memory_order_acquire) == caller) {
            return knownCallers[index].sqlite;
        }
    }
    const int errorBefore = errno;
    const RealSqlite found = sqliteThatBindsTo(caller);
    errno = errorBefore;
    if (const std::size_t index = callersClaimed++; index < knownCallers.size()) {
        knownCallers[index].sqlite = found;
        knownCallers[index].address.store(caller, std::memory_order_release);
    }
    return found;
}

} // namespace

void lookForSqliteOfTheProgram() {
    ofTheProgram = sqliteIn(RTLD_NEXT);
}

RealSqlite realSqliteFor(const void* caller) {
    if (ofTheProgram.step) {
        return ofTheProgram;
    }
    // An extension calls through a table of pointers, and a tail call hides its module. Either is almost surely
    // working for the SQLite that this thread used last.
    if (const RealSqlite found = rememberedFor(caller); found.step) {
        lastUsed = found;
    } else if (!lastUsed.step) {
        lastUsed = anySqlite();
    }
    return lastUsed;
}

} // namespace pragmascope::record
