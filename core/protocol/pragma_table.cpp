#include "core/protocol/pragma_table.h"

#include "core/support/spelling.h"

#include <algorithm>

namespace pragmascope {
namespace {

std::vector<PragmaSpec> makePragmaTable() {
    constexpr double largestInt32 = 2'147'483'647;
    constexpr double petabyte = 1e15;
    using enum PragmaAccess;
    using enum Kind;
    // clang-format off
    std::vector<PragmaSpec> table{
        {.name = "page_size", .access = Tuning, .kind = PageSize, .live = false, .title = "Page size",
         .least = 512, .most = 65'536, .fileWide = true, .suggestions = {"4096", "8192", "16384"}, .labelPrefix = "page",
         .help = "The unit in which the file is read, cached and logged. Each size gets a dataset built with it.",
         .tradeOff = "Larger pages make shallower trees, but every small write logs more bytes."},
        {.name = "auto_vacuum", .access = Tuning, .kind = Choice, .live = false, .title = "Auto-vacuum",
         .choices = {"none", "full", "incremental"}, .numberedChoices = true, .fileWide = true, .labelPrefix = "auto-vacuum",
         .help = "Whether the file shrinks when rows are deleted. Each mode gets a dataset built with it.",
         .tradeOff = "Auto-vacuum keeps the file small, at the cost of extra pages to maintain on writes."},
        {.name = "journal_mode", .access = Tuning, .kind = Choice, .title = "Journal",
         .choices = {"wal", "delete", "truncate", "persist", "memory", "off"}, .fileWide = true,
         .suggestions = {"wal", "delete"},
         .help = "How a commit is made atomic: by appending to a write-ahead log, or by a rollback journal.",
         .tradeOff = "In WAL, readers carry on beside a writer, but the log grows while they overlap. In the other "
                     "modes a commit locks every reader out."},
        {.name = "synchronous", .access = Tuning, .kind = Choice, .title = "Synchronous",
         .choices = {"off", "normal", "full", "extra"}, .numberedChoices = true, .suggestions = {"normal", "full"},
         .labelPrefix = "sync",
         .help = "How often SQLite waits for the disk.",
         .tradeOff = "In WAL, NORMAL commits without waiting but a power cut can take the last commits; FULL keeps "
                     "them. OFF risks the whole file."},
        {.name = "busy_timeout", .access = Tuning, .kind = Milliseconds, .title = "Busy timeout",
         .most = largestInt32, .suggestions = {"0", "5000"}, .labelPrefix = "timeout",
         .help = "How long a connection sleeps and retries for a lock before it returns SQLITE_BUSY.",
         .tradeOff = "A timeout turns errors into latency. The lock is held just as long."},
        {.name = "cache_size", .access = Tuning, .kind = CacheSize, .title = "Page cache",
         .least = -largestInt32, .most = largestInt32, .suggestions = {"-2000", "-64000"}, .labelPrefix = "cache",
         .help = "The most memory that each connection keeps pages in. A bare number is pages, or KiB if negative.",
         .tradeOff = "A larger cache saves reads only between commits, because another connection's commit empties the cache."},
        {.name = "mmap_size", .access = Tuning, .kind = Bytes, .title = "Memory map",
         .most = petabyte, .suggestions = {"0", "256MiB"}, .labelPrefix = "mmap",
         .help = "How much of the file is read through a memory map instead of system calls.",
         .tradeOff = "A map is fast while nothing writes. After every commit, each reader has to map the file afresh."},
        {.name = "wal_autocheckpoint", .access = Tuning, .kind = Count, .title = "Auto-checkpoint",
         .most = largestInt32, .suggestions = {"0", "1000", "10000"}, .labelPrefix = "checkpoint at",
         .help = "The length of the WAL, in pages, from which a commit also copies it into the database. 0 is never.",
         .tradeOff = "A higher value makes the slow commits rarer and slower, and the WAL longer."},
        {.name = "journal_size_limit", .access = Tuning, .kind = Bytes, .title = "Journal size limit",
         .least = -1, .most = petabyte, .suggestions = {"-1", "64MiB"}, .labelPrefix = "journal limit",
         .help = "The size to which the WAL or journal is trimmed once it restarts. -1 is never.",
         .tradeOff = "The limit is not a cap: a WAL that cannot restart grows past it."},
        {.name = "temp_store", .access = Tuning, .kind = Choice, .title = "Temporary storage",
         .choices = {"default", "file", "memory"}, .numberedChoices = true, .suggestions = {"file", "memory"},
         .labelPrefix = "temp",
         .help = "Where sorts and temporary tables go when they outgrow the cache.",
         .tradeOff = "Memory is faster than a file, but nothing limits how much is used."},
        {.name = "foreign_keys", .access = Tuning, .kind = Switch, .title = "Foreign keys",
         .labelPrefix = "foreign keys",
         .help = "Whether REFERENCES clauses are enforced.",
         .tradeOff = "Each write then looks up the rows that it refers to."},
        {.name = "secure_delete", .access = Tuning, .kind = Choice, .title = "Secure delete",
         .choices = {"off", "on", "fast"}, .numberedChoices = true, .labelPrefix = "secure delete",
         .help = "Whether deleted content is overwritten with zeros. Debian's SQLite has it on.",
         .tradeOff = "ON makes SQLite write more pages. FAST wipes only the pages that are written anyway."},
        {.name = "cache_spill", .access = Tuning, .kind = Switch, .title = "Cache spill",
         .labelPrefix = "spill",
         .help = "Whether a transaction that outgrows the cache writes pages before it commits.",
         .tradeOff = "Spilling bounds memory, but with a rollback journal it locks readers out early."},
        {.name = "fullfsync", .access = Tuning, .kind = Switch, .title = "Full fsync",
         .labelPrefix = "fullfsync",
         .help = "Whether a sync also flushes the drive's own cache on macOS. It does nothing elsewhere.",
         .tradeOff = "On macOS only a full fsync is durable, and it is much slower."},
        // Last, so that no connection holds on to a lock while it is still being set up.
        {.name = "locking_mode", .access = Tuning, .kind = Choice, .live = false, .title = "Locking mode",
         .choices = {"normal", "exclusive"}, .labelPrefix = "locking",
         .help = "Whether a connection keeps its locks after a transaction.",
         .tradeOff = "Exclusive saves a lone connection some system calls, and shuts every other one out."},
    };
    // clang-format on

    // The remaining pragmas are not settings.
    const auto add = [&](PragmaSpec row, std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            row.name = name;
            table.push_back(row);
        }
    };
    add({.access = Harmless}, {"data_version", "foreign_key_check", "foreign_key_list", "freelist_count", "index_info",
                               "index_list", "index_xinfo", "integrity_check", "page_count", "quick_check",
                               "shrink_memory", "table_info", "table_list", "table_xinfo"});
    add({.access = Harmless, .ignoredWhenPasted = true},
        {"analysis_limit", "application_id", "defer_foreign_keys", "incremental_vacuum", "optimize", "user_version",
         "wal_checkpoint"});
    add({.access = Tuning}, {"ignore_check_constraints"});
    add({.access = Tuning, .ignoredWhenPasted = true},
        {"automatic_index", "case_sensitive_like", "checkpoint_fullfsync", "encoding", "legacy_alter_table",
         "recursive_triggers"});
    add({.access = Refused, .ignoredWhenPasted = true},
        {"cell_size_check", "hard_heap_limit", "query_only", "read_uncommitted", "soft_heap_limit", "threads",
         "trusted_schema"});
    return table;
}

} // namespace

std::span<const PragmaSpec> allPragmas() {
    static const std::vector<PragmaSpec> table = makePragmaTable();
    return table;
}

const PragmaSpec* findPragma(std::string_view name) {
    const auto found = std::ranges::find(allPragmas(), lowercase(name), &PragmaSpec::name);
    return found == allPragmas().end() ? nullptr : &*found;
}

} // namespace pragmascope
