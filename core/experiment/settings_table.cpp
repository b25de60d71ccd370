#include "core/experiment/operations.h"
#include "core/experiment/settings.h"

namespace pragmascope {
namespace {

constexpr double largestInt32 = 2'147'483'647;
constexpr double largestSeed = 9'007'199'254'740'991; // What a JSON reader keeps exactly.
constexpr double petabyte = 1e15;
constexpr double day = toSeconds(24h);

std::vector<Setting> makeTable() {
    using enum Section;
    using enum Kind;
    using enum Effect;
    // clang-format off
    return {
        {.section = Dataset, .name = "name", .title = "Dataset", .kind = Choice, .effect = PerTrial,
         .choices = {"chirp"},
         .help = "The built-in data to run on. It also brings the named operations."},
        {.section = Dataset, .name = "scale", .title = "Dataset scale", .kind = Number, .effect = PerTrial,
         .fallback = 1.0, .least = 0.0001, .most = 10'000, .suggestions = {"0.01", "0.1", "1"}, .labelPrefix = "scale",
         .help = "The size of the dataset. Scale 1 is the article's: a million posts.",
         .tradeOff = "A small dataset is quick to build and copy, but fits in caches that a real one would not."},
        {.section = Dataset, .name = "seed", .title = "Dataset seed", .kind = Count, .effect = Procedure,
         .fallback = std::int64_t{1}, .most = largestSeed, .suggestions = {"1", "2"}, .labelPrefix = "data seed",
         .help = "The same seed gives the same rows on every machine."},

        {.section = Run, .name = "duration", .title = "Duration", .kind = Time, .effect = Procedure,
         .fallback = Duration(5s), .least = 0.01, .most = day, .suggestions = {"2s", "5s", "30s"}, .labelPrefix = "for",
         .help = "How long each trial is measured.",
         .tradeOff = "A trial cannot show a wait or a checkpoint cycle that is longer than itself."},
        {.section = Run, .name = "warmup", .title = "Warm-up", .kind = Time, .effect = Procedure,
         .fallback = Duration(1s), .most = day, .suggestions = {"0", "1s", "5s"}, .labelPrefix = "warm-up",
         .help = "How long the workers run before measuring starts.",
         .tradeOff = "Without it the figures include filling the caches."},
        {.section = Run, .name = "rounds", .title = "Rounds", .kind = Count, .effect = Procedure,
         .fallback = std::int64_t{1}, .least = 1, .most = limits::rounds, .suggestions = {"1", "3", "5"},
         .help = "How many times every cell is measured. Several rounds each run in a shuffled order.",
         .tradeOff = "One round is quick, but identical runs can differ by 20% on a shared machine."},
        {.section = Run, .name = "seed", .title = "Run seed", .kind = Count, .effect = Procedure,
         .fallback = std::int64_t{1}, .most = largestSeed, .suggestions = {"1", "2"}, .labelPrefix = "seed",
         .help = "Decides the operations' parameters and the order of trials."},
        {.section = Run, .name = "memstatus", .title = "Memory statistics", .kind = Switch, .effect = PerTrial,
         .fallback = false, .labelPrefix = "memstatus",
         .help = "Whether SQLite keeps its memory statistics.",
         .tradeOff = "They take one process-wide mutex on every allocation, which slows many threads."},
        {.section = Run, .name = "disk_limit", .title = "Disk limit", .kind = Bytes, .effect = Procedure,
         .least = 1, .most = petabyte, .suggestions = {"256MiB", "1GiB"}, .labelPrefix = "disk limit",
         .help = "Ends a trial when its files have grown by this much. By default 4 GiB, or half the free space if less.",
         .tradeOff = "Live play truncates the WAL near the limit instead, which resets what a long WAL costs."},

        {.section = Pragmas, .name = "page_size", .title = "Page size", .kind = PageSize, .effect = PerTrial,
         .least = 512, .most = 65'536, .suggestions = {"4096", "8192", "16384"}, .labelPrefix = "page",
         .help = "The unit in which the file is read, cached and logged. Each size gets a dataset built with it.",
         .tradeOff = "Larger pages make shallower trees, but every small write logs more bytes."},
        {.section = Pragmas, .name = "auto_vacuum", .title = "Auto-vacuum", .kind = Choice, .effect = PerTrial,
         .choices = {"none", "full", "incremental"}, .numberedChoices = true, .labelPrefix = "auto-vacuum",
         .help = "Whether the file shrinks when rows are deleted. Each mode gets a dataset built with it.",
         .tradeOff = "It keeps the file small, at the cost of extra pages to maintain on writes."},
        {.section = Pragmas, .name = "journal_mode", .title = "Journal", .kind = Choice, .effect = Live,
         .choices = {"wal", "delete", "truncate", "persist", "memory", "off"}, .suggestions = {"wal", "delete"},
         .help = "How a commit is made atomic: by appending to a write-ahead log, or by a rollback journal.",
         .tradeOff = "In WAL, readers carry on beside a writer, but the log grows while they overlap. In the other "
                     "modes a commit locks every reader out."},
        {.section = Pragmas, .name = "synchronous", .title = "Synchronous", .kind = Choice, .effect = Live,
         .choices = {"off", "normal", "full", "extra"}, .numberedChoices = true, .suggestions = {"normal", "full"},
         .labelPrefix = "sync",
         .help = "How often SQLite waits for the disk.",
         .tradeOff = "In WAL, NORMAL commits without waiting but a power cut can take the last commits; FULL keeps "
                     "them. OFF risks the whole file."},
        {.section = Pragmas, .name = "busy_timeout", .title = "Busy timeout", .kind = Milliseconds, .effect = Live,
         .most = largestInt32, .suggestions = {"0", "5000"}, .labelPrefix = "timeout",
         .help = "How long a connection sleeps and retries for a lock before it returns SQLITE_BUSY.",
         .tradeOff = "A timeout turns errors into latency. It does not make the lock any freer."},
        {.section = Pragmas, .name = "cache_size", .title = "Page cache", .kind = CacheSize, .effect = Live,
         .least = -largestInt32, .most = largestInt32, .suggestions = {"-2000", "-64000"}, .labelPrefix = "cache",
         .help = "The most memory that each connection keeps pages in. A bare number is pages, or KiB if negative.",
         .tradeOff = "It saves reads only between commits: another connection's commit empties it."},
        {.section = Pragmas, .name = "mmap_size", .title = "Memory map", .kind = Bytes, .effect = Live,
         .most = petabyte, .suggestions = {"0", "256MiB"}, .labelPrefix = "mmap",
         .help = "How much of the file is read through a memory map instead of system calls.",
         .tradeOff = "Fast while nothing writes. Every commit makes each reader unmap the file and fault it in again."},
        {.section = Pragmas, .name = "wal_autocheckpoint", .title = "Auto-checkpoint", .kind = Count, .effect = Live,
         .most = largestInt32, .suggestions = {"0", "1000", "10000"}, .labelPrefix = "checkpoint at",
         .help = "The length of the WAL, in pages, from which a commit also copies it into the database. 0 is never.",
         .tradeOff = "Higher makes the slow commits rarer and slower, and the WAL longer."},
        {.section = Pragmas, .name = "journal_size_limit", .title = "Journal size limit", .kind = Bytes, .effect = Live,
         .least = -1, .most = petabyte, .suggestions = {"-1", "64MiB"}, .labelPrefix = "journal limit",
         .help = "The size to which the WAL or journal is trimmed once it restarts. -1 is never.",
         .tradeOff = "It is not a cap: a WAL that cannot restart grows past it."},
        {.section = Pragmas, .name = "temp_store", .title = "Temporary storage", .kind = Choice, .effect = Live,
         .choices = {"default", "file", "memory"}, .numberedChoices = true, .suggestions = {"file", "memory"},
         .labelPrefix = "temp",
         .help = "Where sorts and temporary tables go when they outgrow the cache.",
         .tradeOff = "Memory is faster, and unbounded."},
        {.section = Pragmas, .name = "foreign_keys", .title = "Foreign keys", .kind = Switch, .effect = Live,
         .labelPrefix = "foreign keys",
         .help = "Whether REFERENCES clauses are enforced.",
         .tradeOff = "Each write then looks up the rows that it refers to."},
        {.section = Pragmas, .name = "secure_delete", .title = "Secure delete", .kind = Choice, .effect = Live,
         .choices = {"off", "on", "fast"}, .numberedChoices = true, .labelPrefix = "secure delete",
         .help = "Whether deleted content is overwritten with zeros. Debian's SQLite has it on.",
         .tradeOff = "On writes more pages; fast wipes only pages that are written anyway."},
        {.section = Pragmas, .name = "cache_spill", .title = "Cache spill", .kind = Switch, .effect = Live,
         .labelPrefix = "spill",
         .help = "Whether a transaction that outgrows the cache writes pages before it commits.",
         .tradeOff = "Spilling bounds memory, but with a rollback journal it locks readers out early."},
        {.section = Pragmas, .name = "fullfsync", .title = "Full fsync", .kind = Switch, .effect = Live,
         .labelPrefix = "fullfsync",
         .help = "Whether a sync also flushes the drive's own cache on macOS. It does nothing elsewhere.",
         .tradeOff = "On macOS it is what makes a sync durable, and it is much slower."},
        // Last, so that no connection holds on to a lock while it is still being set up.
        {.section = Pragmas, .name = "locking_mode", .title = "Locking mode", .kind = Choice, .effect = PerTrial,
         .choices = {"normal", "exclusive"}, .labelPrefix = "locking",
         .help = "Whether a connection keeps its locks after a transaction.",
         .tradeOff = "Exclusive saves a lone connection some system calls, and shuts every other one out."},

        {.section = Group, .name = "threads", .title = "Threads", .kind = Count, .effect = Live,
         .fallback = std::int64_t{1}, .least = 1, .most = limits::threads, .suggestions = {"1", "2", "7"},
         .help = "How many threads the group has, each with its own connection.",
         .tradeOff = "Past the number of cores, latency measures the queue for a core more than SQLite."},
        {.section = Group, .name = "do", .title = "Operation", .kind = Choice, .effect = PerTrial,
         .choices = operationNames(),
         .help = "The dataset's operation that the group runs."},
        {.section = Group, .name = "rate", .title = "Rate", .kind = Rate, .effect = Live,
         .fallback = std::string(flatOut), .least = 0.001, .most = 1e7, .suggestions = {"0", "1000", "max"},
         .help = "Operations a second for the whole group. 0 is idle and max is flat out.",
         .tradeOff = "A paced operation's latency runs from when it was due, so falling behind shows as latency."},
    };
    // clang-format on
}

} // namespace

std::span<const Setting> allSettings() {
    static const std::vector<Setting> table = makeTable();
    return table;
}

} // namespace pragmascope
