#include "core/preload/statement_notes.h"

#include "core/preload/channel_writer.h"

#include <algorithm>
#include <ctime>
#include <functional>
#include <utility>

namespace pragmascope::record {
namespace {

struct ThreadState {
    sqlite3_stmt* awaited = nullptr;
    Slot* awaitingResult = nullptr;
    std::int64_t workAtLastEnd = EventHead::unknown;
    std::int32_t workReadIn = 0; ///< A forked process starts its processor time afresh.
    std::uint32_t random = 1;
};
thread_local ThreadState thisThread;

/// These are hashes of statements whose values did not fit. Writing out a large blob would cost more than storing it.
constinit std::array<std::atomic<std::uint64_t>, 256> tooLargeToExpand{};

std::int64_t processorTimeNs() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * 1'000'000'000 + used.tv_nsec;
}

// Reading the processor time is a system call that can end the thread's turn, so only one gap in eight is measured.
bool isSampled() {
    thisThread.random = thisThread.random * 1'664'525U + 1'013'904'223U;
    return thisThread.random >> 29U == 0;
}

// This is FNV-1a.
std::uint64_t hashOf(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (const unsigned char byte : text) {
        hash = (hash ^ byte) * 0x100000001b3U;
    }
    return hash;
}

// A workload keeps the JSON paths of the program's SQL. Once written in, a bound path would look like one of those.
bool mayBindAJsonPath(std::string_view sql) {
    return std::ranges::any_of(std::array{"json", "JSON", "Json", "->"},
                               [&](const char* sign) { return sql.find(sign) != std::string_view::npos; });
}

// A statement that is too long even without its values gets no text.
void writeSql(const sqlite3_api_routines& api, sqlite3_stmt* statement, Slot& slot) {
    const std::string_view sql = api.sql(statement);
    if (sql.size() > Slot::mostTextBytes) {
        return;
    }
    slot.head.sqlHash = hashOf(sql);
    std::atomic<std::uint64_t>& tooLarge = tooLargeToExpand[slot.head.sqlHash % tooLargeToExpand.size()];
    if (api.bind_parameter_count(statement) > 0 && !mayBindAJsonPath(sql) &&
        tooLarge.load(std::memory_order_relaxed) != slot.head.sqlHash) {
        // The limit keeps SQLite from allocating more than a slot can take.
        sqlite3* connection = api.db_handle(statement);
        const int programsLimit = api.limit(connection, SQLITE_LIMIT_LENGTH, Slot::mostTextBytes);
        char* expanded = api.expanded_sql(statement);
        api.limit(connection, SQLITE_LIMIT_LENGTH, programsLimit);
        const bool fits = expanded && append(slot, expanded);
        api.free(expanded);
        if (fits) {
            return;
        }
        tooLarge = slot.head.sqlHash;
    }
    append(slot, sql);
}

} // namespace

void RunningStatements::begin(const sqlite3_api_routines& api, sqlite3_stmt* statement, std::uint32_t connection,
                              int busyTimeoutMs) {
    const std::int64_t workAtLastEnd = std::exchange(thisThread.workAtLastEnd, EventHead::unknown);
    const bool knowsWork = workAtLastEnd != EventHead::unknown && thisThread.workReadIn == processId();
    const std::int64_t work = knowsWork ? processorTimeNs() - workAtLastEnd : EventHead::unknown;
    auto* entry = std::ranges::find(entries_, statement, &Entry::statement);
    entry = entry == entries_.end() ? std::ranges::find(entries_, nullptr, &Entry::statement) : entry;
    if (entry == entries_.end()) {
        noteADroppedEvent();
        return;
    }
    if (Slot* stale = take(*entry)) {
        abandon(*stale);
    }
    if (Slot* slot = claimSlot(EventKind::Statement, connection)) {
        slot->head.busyTimeoutMs = busyTimeoutMs;
        slot->head.workBeforeNs = work;
        writeSql(api, statement, *slot);
        *entry = {statement, slot, processId()};
    }
}

void RunningStatements::end(const sqlite3_api_routines& api, sqlite3_stmt* statement) {
    auto* const entry = std::ranges::find(entries_, statement, &Entry::statement);
    Slot* slot = entry == entries_.end() ? nullptr : take(*entry);
    if (!slot) {
        return;
    }
    slot->head.tookNs = monotonicNs() - slot->head.beganNs;
    slot->head.leavesATransactionOpen = api.get_autocommit(api.db_handle(statement)) == 0;
    // Only a refused lock leaves a statement ready to go on with no row to show.
    if (api.stmt_busy(statement) != 0 && api.data_count(statement) == 0) {
        slot->head.resultCode = SQLITE_BUSY;
    }
    if (!slot->head.leavesATransactionOpen && isSampled()) {
        thisThread.workAtLastEnd = processorTimeNs();
        thisThread.workReadIn = processId();
    }
    if (Slot* done = statement == thisThread.awaited ? std::exchange(thisThread.awaitingResult, slot) : slot) {
        publish(*done);
    }
}

void RunningStatements::abandonAll() {
    for (Entry& entry : entries_) {
        if (Slot* slot = take(entry)) {
            abandon(*slot);
        }
    }
}

Slot* RunningStatements::take(Entry& entry) {
    const Entry taken = std::exchange(entry, {});
    return taken.process == processId() ? taken.slot : nullptr;
}

sqlite3_stmt* awaitResultOf(sqlite3_stmt* statement) {
    return std::exchange(thisThread.awaited, statement);
}

void noteResult(int extendedCode) {
    if (Slot* slot = std::exchange(thisThread.awaitingResult, nullptr)) {
        slot->head.resultCode = extendedCode;
        publish(*slot);
    }
}

} // namespace pragmascope::record
