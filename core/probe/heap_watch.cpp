#include "core/probe/heap_watch.h"

#include "core/probe/connection_probe.h"

#include <sqlite3.h>

namespace pragmascope::probe {
namespace {

constexpr int smallestPage = 512;

void* (*usualAllocate)(int) = nullptr;

void* allocate(int bytes) {
    ConnectionProbe* connection = bytes < smallestPage ? nullptr : ConnectionProbe::inUse();
    if (!connection || !connection->writes()) {
        return usualAllocate(bytes);
    }
    void* block = nullptr;
    connection->heapTimer().time(TimeUse::MapWait, [&] { block = usualAllocate(bytes); });
    return block;
}

} // namespace

void watchTheHeap() {
    if (sqlite3_mem_methods methods{}; sqlite3_config(SQLITE_CONFIG_GETMALLOC, &methods) == SQLITE_OK) {
        usualAllocate = std::exchange(methods.xMalloc, allocate);
        sqlite3_config(SQLITE_CONFIG_MALLOC, &methods);
    }
}

} // namespace pragmascope::probe
