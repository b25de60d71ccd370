#include "core/protocol/dataset_sizes.h"
#include "core/protocol/extras.h"
#include "core/protocol/pragma_table.h"
#include "core/settings/choice_names.h"
#include "core/settings/disks.h"
#include "core/settings/settings.h"
#include "core/support/lists.h"

namespace pragmascope {
namespace {

constexpr double largestSeed = 9'007'199'254'740'991; // What a JSON reader keeps exactly.
constexpr double petabyte = 1e15;
constexpr double day = toSeconds(24h);

template <class Enum>
std::vector<std::string_view> choicesIn(const EnumNames<Enum>& names) {
    return {names.begin(), names.end()};
}

std::vector<std::string_view> ofEachEngine(std::string_view EngineDescriptor::* field) {
    return mapped(enumValues<Engine>(), [&](Engine engine) { return descriptorOf(engine).*field; });
}

Setting settingOf(const PragmaSpec& pragma) {
    // clang-format off
    return {.section = Section::Pragmas, .name = pragma.name, .title = pragma.title, .kind = *pragma.kind,
            .effect = pragma.live ? Effect::Live : Effect::PerTrial, .least = pragma.least, .most = pragma.most,
            .choices = pragma.choices, .numberedChoices = pragma.numberedChoices, .fileWide = pragma.fileWide,
            .suggestions = pragma.suggestions, .labelPrefix = pragma.labelPrefix, .help = pragma.help,
            .tradeOff = pragma.tradeOff};
    // clang-format on
}

std::vector<Setting> makeTable() {
    using enum Section;
    using enum Kind;
    using enum Effect;
    // clang-format off
    std::vector<Setting> table{
        {.section = Dataset, .name = "name", .title = "Dataset", .kind = Choice, .effect = PerTrial,
         .choices = datasetNames(), .unsetText = "Own SQL",
         .help = "The built-in data to run on. It also brings the named operations."},
        {.section = Dataset, .name = "sql", .title = "Dataset SQL", .kind = Kind::Sql, .effect = PerTrial,
         .unsetText = "None",
         .help = "In place of a name: SQL that creates and fills your own tables. It runs once, and the result is cached."},
        {.section = Dataset, .name = "script", .title = "Dataset script", .kind = Path, .effect = PerTrial,
         .unsetText = "None",
         .help = "In place of a name: a file of such SQL, such as a dump. The path starts from the experiment's file."},
        {.section = Dataset, .name = "file", .title = "Dataset file", .kind = Path, .effect = PerTrial,
         .unsetText = "None",
         .help = "In place of a name: a SQLite database. It is only read, and trials run on a snapshot of it."},
        {.section = Dataset, .name = "setup", .title = "Setup SQL", .kind = Setup, .effect = PerTrial,
         .suggestions = {"ANALYZE"}, .unsetText = "None",
         .help = "SQL that is run on the copy before each trial, such as CREATE INDEX or ANALYZE.",
         .tradeOff = "An index speeds up the statements that use it, and slows every write to its table."},
        {.section = Dataset, .name = "scale", .title = "Dataset scale", .kind = Number, .effect = PerTrial,
         .fallback = 1.0, .least = 0.0001, .most = 10'000, .suggestions = {"0.01", "0.1", "1"}, .labelPrefix = "scale",
         .help = "The size of a built-in dataset. Scale 1 is its article's, such as Chirp's million posts.",
         .tradeOff = "A small dataset is quick to build and copy, but fits in caches that a real one would not."},
        {.section = Dataset, .name = "seed", .title = "Dataset seed", .kind = Count, .effect = Procedure,
         .fallback = std::int64_t{1}, .most = largestSeed, .suggestions = {"1", "2"}, .labelPrefix = "data seed",
         .help = "The same seed gives the same rows on every machine."},

        {.section = Run, .name = "duration", .title = "Duration", .kind = Time, .effect = Procedure,
         .fallback = Duration(5s), .least = 0.01, .most = day, .suggestions = {"2s", "5s", "30s"}, .labelPrefix = "for",
         .help = "How long each trial is measured.",
         .tradeOff = "A trial cannot show a wait or a checkpoint cycle that is longer than itself."},
        {.section = Run, .name = "warmup", .title = "Warm-up", .kind = Time, .effect = Procedure,
         .fallback = Duration(1s), .most = day, .mayBeAutomatic = true, .suggestions = {"0", "1s", "5s", automatic},
         .labelPrefix = "warm-up",
         .help = "How long the workers run before measuring starts. With auto, they run until every group's rate is "
                 "steady, for 2 s to 30 s.",
         .tradeOff = "Without a warm-up, the figures include the time that the caches take to fill."},
        {.section = Run, .name = "retakes", .title = "Retakes", .kind = Count, .effect = Procedure,
         .fallback = std::int64_t{1}, .most = limits::retakes, .suggestions = {"0", "1", "3"},
         .labelPrefix = "retakes",
         .help = "How often a trial is measured again if it was paused, or other programs kept the machine busy. After "
                 "that the trial is kept and flagged.",
         .tradeOff = "On a machine that is always busy, every retake only adds time."},
        {.section = Run, .name = "rounds", .title = "Rounds", .kind = Count, .effect = Procedure,
         .fallback = std::int64_t{1}, .least = 1, .most = limits::rounds, .suggestions = {"1", "3", "5"},
         .help = "How many times every case is measured. With several rounds, each round takes the cases in a shuffled order.",
         .tradeOff = "One round is quick, but identical runs can differ by 20% on a shared machine."},
        {.section = Run, .name = "seed", .title = "Run seed", .kind = Count, .effect = Procedure,
         .fallback = std::int64_t{1}, .most = largestSeed, .suggestions = {"1", "2"}, .labelPrefix = "seed",
         .help = "Decides the operations' parameters and the order of trials."},
        {.section = Run, .name = "load", .title = "Load", .kind = Number, .effect = Live,
         .fallback = 1.0, .least = 0.001, .most = 10'000, .suggestions = {"1", "2", "10"}, .labelPrefix = "load ×",
         .help = "Multiplies the rate of every group that has one, except a group that only checkpoints.",
         .tradeOff = "Workers meet far more often at a higher load, and past their capacity latency only grows."},
        {.section = Run, .name = "engine", .title = "Engine", .kind = Choice, .effect = PerTrial,
         .fallback = std::string("sqlite"), .choices = ofEachEngine(&EngineDescriptor::id),
         .choiceTitles = ofEachEngine(&EngineDescriptor::title),
         .help = "What runs the operations. Any other than SQLite is loaded with the dataset's rows for each trial.",
         .tradeOff = "PostgreSQL pays a round trip for each statement, and lets writers work side by side. DuckDB "
                     "is made for scans, not for single rows."},
        {.section = Run, .name = "library", .title = "SQLite build", .kind = Word, .effect = PerTrial,
         .fallback = std::string(systemLibrary), .suggestions = {systemLibrary, currentLibrary},
         .help = "Which SQLite library is loaded: the system's, conda-forge's, or one that you have named with "
                 "--library or in the window."},
        {.section = Run, .name = "replica", .title = "Replica", .kind = Choice, .effect = PerTrial,
         .fallback = std::string("off"), .choices = choicesIn(replicaNames), .choiceTitles = {"Off", "Litestream"},
         .help = "Whether Litestream copies the WAL to a replica in the work folder, once a second.",
         .tradeOff = "Litestream holds a read transaction and makes its own checkpoints, for which writers wait."},
        {.section = Run, .name = "crash", .title = "Crash", .kind = Choice, .effect = PerTrial,
         .fallback = std::string("none"), .choices = choicesIn(crashNames),
         .help = "With a replica: what is killed as the trial ends, the writing process or Litestream too. The replica "
                 "is then restored, which gives lost_rows and lost_ms."},
        {.section = Run, .name = "memstatus", .title = "Memory statistics", .kind = Switch, .effect = PerTrial,
         .fallback = false, .labelPrefix = "memstatus",
         .help = "Whether SQLite keeps its memory statistics.",
         .tradeOff = "With statistics on, every allocation takes one mutex for the whole process, which slows many threads."},
        {.section = Run, .name = "probe", .title = "Probe", .kind = Switch, .effect = Procedure,
         .fallback = true, .labelPrefix = "probe",
         .help = "Whether SQLite's file and lock calls are observed. The lanes, the time shares and the causes all need that.",
         .tradeOff = "Observing costs a few percent of throughput."},
        {.section = Run, .name = "disk_limit", .title = "Disk limit", .kind = Bytes, .effect = Procedure,
         .least = 1, .most = petabyte, .suggestions = {"256MiB", "1GiB"}, .labelPrefix = "disk limit",
         .help = "Ends a trial when its files have grown by this much. By default 4 GiB, or half the free space if less.",
         .tradeOff = "Live play truncates the WAL near the limit instead, which resets what a long WAL costs."},
        {.section = Run, .name = "memory_limit", .title = "Memory limit", .kind = Bytes, .effect = Procedure,
         .least = 16e6, .most = petabyte, .suggestions = {"1GiB", "8GiB"}, .labelPrefix = "memory limit",
         .help = "Fails a trial that allocates more than this. By default 4 GiB, and never above half of what is available.",
         .tradeOff = "Every connection's page cache counts. A memory map does not."},
        {.section = Run, .name = "os_cache", .title = "OS cache", .kind = Choice, .effect = PerTrial,
         .fallback = std::string("warm"), .choices = choicesIn(osCacheNames), .labelPrefix = "OS cache",
         .help = "Whether the system has the database in memory (warm), drops it before the trial (cold), or is passed "
                 "by on every read of that file (bypass, which turns mmap off).",
         .tradeOff = "Warm-up warms a cold cache again. Bypass stands in for a file far larger than memory."},
        {.section = Run, .name = "disk", .title = "Disk", .kind = Choice, .effect = Live,
         .fallback = std::string(namedDisks.front().id), .choices = mapped(namedDisks, &NamedDisk::id),
         .choiceTitles = mapped(namedDisks, &NamedDisk::title),
         .help = "A model of a slower disk, which sets the next two times: a cloud volume, an SD card or a hard disk.",
         .tradeOff = "Every sync and read is really made, and then delayed. So a model can only make this disk slower."},
        {.section = Run, .name = "sync_time", .title = "Modelled sync", .kind = Time, .effect = Live,
         .most = 1, .suggestions = {"2ms", "10ms"}, .labelPrefix = "modelled sync",
         .help = "Every sync takes at least this long. It wins over the time that the disk setting brings.",
         .tradeOff = "Real syncs also vary, and queue behind each other. The model has neither."},
        {.section = Run, .name = "read_time", .title = "Modelled read", .kind = Time, .effect = Live,
         .most = 1, .suggestions = {"1ms", "12ms"}, .labelPrefix = "modelled read",
         .help = "Every read that misses the OS cache takes at least this long. It wins over the disk setting too.",
         .tradeOff = "With a warm OS cache no read misses. A page that comes through the memory map is never delayed."},
        {.section = Run, .name = "keep_open", .title = "Keep one open", .kind = Switch, .effect = Live,
         .fallback = true, .labelPrefix = "keep-open",
         .help = "Whether one idle connection stays open for the whole trial. It never does under exclusive locking.",
         .tradeOff = "Without an idle connection, whichever connection closes last checkpoints and deletes the WAL."},

        {.section = Group, .name = "processes", .title = "Processes", .kind = Count, .effect = Live,
         .least = 1, .most = limits::processes, .suggestions = {"1", "4"}, .unsetText = "None",
         .help = "How many processes the group has, each with its threads. With none, they are threads of the runner.",
         .tradeOff = "Processes take SQLite's file locks from the kernel, as a web server's workers do. Threads of one "
                     "process share theirs, which is cheaper."},
        {.section = Group, .name = "threads", .title = "Threads", .kind = Count, .effect = Live,
         .fallback = std::int64_t{1}, .least = 1, .most = limits::threads, .suggestions = {"1", "2", "7"},
         .help = "How many threads the group has, or each of its processes.",
         .tradeOff = "With more threads than cores, latency is mostly the wait for a core, not SQLite's work."},
        {.section = Group, .name = "do", .title = "Operation", .kind = Kind::Mix, .effect = PerTrial,
         .help = "The operation that the group runs, or several with weights: { timeline = 95, post = 5 }."},
        {.section = Group, .name = "rate", .title = "Rate", .kind = Rate, .effect = Live,
         .fallback = std::string(flatOut), .least = 0.001, .most = 1e7, .suggestions = {"0", "1000", "max"},
         .help = "Operations a second for the whole group. 0 switches the group off, and max runs it at full speed.",
         .tradeOff = "A paced operation's latency runs from when it was due, so falling behind shows as latency."},
        {.section = Group, .name = "arrivals", .title = "Arrivals", .kind = Choice, .effect = Live,
         .fallback = std::string("even"), .choices = choicesIn(arrivalsNames), .labelPrefix = "arrivals",
         .help = "Whether a paced group's operations are due at even intervals, or at random with the same average.",
         .tradeOff = "Independent users arrive at random, and so collide well before the average load is too much."},
        {.section = Group, .name = "start", .title = "Start", .kind = Time, .effect = PerTrial,
         .most = day, .suggestions = {"0", "1s"}, .labelPrefix = "from", .unsetText = "Warm-up",
         .help = "When the group begins, from the end of warm-up. With a start it skips the warm-up."},
        {.section = Group, .name = "stop", .title = "Stop", .kind = Time, .effect = PerTrial,
         .least = 0.001, .most = day, .suggestions = {"2s"}, .labelPrefix = "until", .unsetText = "The end",
         .help = "When the group begins no more operations, from the end of warm-up.",
         .tradeOff = "The group's rate counts only the time in which the group worked."},
        {.section = Group, .name = "count", .title = "Operation limit", .kind = Count, .effect = PerTrial,
         .least = 1, .most = largestSeed, .suggestions = {"1000", "10000"}, .labelPrefix = "stop after",
         .unsetText = "Unlimited",
         .help = "The group stops after this many operations, failed ones included, and skips the warm-up.",
         .tradeOff = "The trial ends early once every working group has reached a count. The duration still bounds it."},
        {.section = Group, .name = "end_after", .title = "End after", .kind = Time, .effect = PerTrial,
         .most = day, .suggestions = {"1s"}, .labelPrefix = "end after", .unsetText = "Never",
         .help = "Ends the whole trial this long after the group has reached its count or its stop.",
         .tradeOff = "Cases can then differ in length. The duration still bounds the trial."},
        {.section = Group, .name = "work", .title = "App work", .kind = Time, .effect = Live,
         .fallback = Duration(), .most = 60, .suggestions = {"0", "1ms", "10ms"}, .labelPrefix = "work",
         .help = "Processor time that each operation spends after its SQL, as an application does to render a page.",
         .tradeOff = "The work holds no lock. It does hold its thread, a core and a connection of the pool."},
        {.section = Group, .name = "begin", .title = "Begin", .kind = Choice, .effect = Live,
         .fallback = std::string("deferred"), .choices = choicesIn(beginNames), .labelPrefix = "BEGIN",
         .help = "When a transaction takes the write lock: at its first write (deferred), or as it begins.",
         .tradeOff = "A deferred transaction that has read cannot wait for the lock, and fails at once. An immediate "
                     "one waits, and holds the lock for longer."},
        {.section = Group, .name = "pause", .title = "Pause", .kind = Time, .effect = Live,
         .fallback = Duration(), .most = day, .suggestions = {"0", "1ms"}, .labelPrefix = "pause",
         .help = "A sleep between the statements of a transaction, as when an application works on what it has read."},
        {.section = Group, .name = "hold", .title = "Hold", .kind = Time, .effect = Live,
         .fallback = Duration(), .most = day, .suggestions = {"0", "1ms", "2s"}, .labelPrefix = "hold",
         .help = "A sleep before COMMIT. It holds the write lock, or in a group that only reads, a snapshot."},
        {.section = Group, .name = "gap", .title = "Gap", .kind = Time, .effect = Live,
         .fallback = Duration(), .most = day, .suggestions = {"0", "1ms", "25ms"}, .labelPrefix = "gap",
         .help = "A sleep between one thread's transactions.",
         .tradeOff = "A waiting connection looks at the lock only when it wakes, so it misses a gap that is shorter than its sleep."},
        {.section = Group, .name = "batch", .title = "Batch", .kind = Count, .effect = Live,
         .fallback = std::int64_t{1}, .least = 1, .most = 100'000, .suggestions = {"1", "100"}, .labelPrefix = "batch",
         .help = "How many operations share one transaction. None of them counts as finished until the commit.",
         .tradeOff = "The operations share the cost of one commit, but each waits for the others."},
        {.section = Group, .name = "busy_handler", .title = "Busy handler", .kind = Choice, .effect = Live,
         .fallback = std::string("backoff"), .choices = choicesIn(handlerNames), .labelPrefix = "polling",
         .help = "How a connection sleeps between tries for a lock: ever longer, as SQLite does, or for a fixed interval.",
         .tradeOff = "Under backoff, whoever has waited longest tries least often. A short interval is fairer, and "
                     "costs more wake-ups."},
        {.section = Group, .name = "busy_interval", .title = "Busy interval", .kind = Time, .effect = Live,
         .fallback = Duration(1ms), .least = 1e-5, .most = 60, .suggestions = {"1ms", "150ms"}, .labelPrefix = "every",
         .help = "How long the fixed busy handler sleeps between tries."},
        {.section = Group, .name = "retries", .title = "Retries", .kind = Count, .effect = Live,
         .fallback = std::int64_t{0}, .most = 1000, .suggestions = {"0", "3"},
         .help = "How many times a transaction is rerun from its start after SQLITE_BUSY, or the shared cache's SQLITE_LOCKED.",
         .tradeOff = "An operation's latency covers all its tries, and it fails only if the last one does."},
        {.section = Group, .name = "retry_delay", .title = "Retry delay", .kind = Time, .effect = Live,
         .fallback = Duration(1ms), .most = 3600, .suggestions = {"1ms", "10ms"}, .labelPrefix = "retry delay",
         .help = "The sleep before the first retry. The sleep doubles for each further retry."},
        {.section = Group, .name = "connection", .title = "Connection", .kind = Choice, .effect = Live,
         .fallback = std::string("own"), .choices = choicesIn(connectionModeNames),
         .help = "Whether each thread keeps a connection, opens one for every operation, or hands its writes to one "
                 "that the group shares.",
         .tradeOff = "A queue serves writers in order, with no polling, and up to a batch of them share a commit."},
        {.section = Group, .name = "pool", .title = "Pool", .kind = Count, .effect = Live,
         .least = 1, .most = limits::threads, .suggestions = {"1", "5"}, .labelPrefix = "pool of", .unsetText = "None",
         .help = "How many connections the threads of a process share. A thread waits for one, and keeps it for a whole "
                 "operation.",
         .tradeOff = "A writer that waits for the lock keeps its connection, so reads can queue behind writes."},
        {.section = Group, .name = "shared_cache", .title = "Shared cache", .kind = Switch, .effect = PerTrial,
         .fallback = false, .labelPrefix = "shared cache",
         .help = "Whether the connections of a process share one page cache. The causes cannot be observed then.",
         .tradeOff = "The connections take turns, and lock tables against each other. They fail with SQLITE_LOCKED, "
                     "which no busy timeout waits for."},
        {.section = Group, .name = "wal_synchronous", .title = "Sync in WAL", .kind = Choice, .effect = PerTrial,
         .choices = {"off", "normal", "full", "extra"}, .labelPrefix = "sync in WAL",
         .help = "The synchronous level of a connection whose file is in WAL mode, unless the synchronous pragma is set.",
         .tradeOff = "It stands for a driver that is built with SQLITE_DEFAULT_WAL_SYNCHRONOUS, as better-sqlite3 is."},
        {.section = Group, .name = "transport", .title = "Transport", .kind = Choice, .effect = PerTrial,
         .fallback = std::string("direct"), .choices = choicesIn(transportNames), .choiceTitles = {"Direct", "HTTP"},
         .help = "Whether each thread calls the database itself, or is a client of an HTTP server on loopback that "
                 "does, and replies in JSON.",
         .tradeOff = "A request costs tens of microseconds, which is most of a read by key and little of a slow query."},
    };
    // clang-format on
    for (const PragmaSpec& pragma : allPragmas()) {
        if (pragma.kind) {
            table.insert(std::ranges::find(table, Group, &Setting::section), settingOf(pragma));
        }
    }
    return table;
}

} // namespace

std::span<const Setting> allSettings() {
    static const std::vector<Setting> table = makeTable();
    return table;
}

} // namespace pragmascope
