#pragma once

// What crosses the pipe of a sandbox's runner, one JSON object a line. The runner opens with Ready, answers each Step
// with a Report, and sends more reports while statements wait or run. Closing the runner's input ends it.

#include "core/protocol/operation_spec.h"
#include "core/protocol/probe_tally.h"
#include "core/protocol/sandbox_state.h"

namespace pragmascope::sandbox {

/// This argument makes a runner serve a sandbox in place of a job.
constexpr const char* runnerArgument = "--sandbox";

/// This makes the sample database. The trigger makes each change of the balance a change of two pages.
constexpr std::string_view sampleSchema = R"(CREATE TABLE accounts(balance INTEGER);
CREATE TABLE history(amount INTEGER);
CREATE TRIGGER keep_history AFTER UPDATE ON accounts
    BEGIN INSERT INTO history VALUES (new.balance - old.balance); END;
INSERT INTO accounts VALUES (100);
)";

constexpr std::size_t mostConnections = 64;
constexpr std::int64_t largestFile = std::int64_t{64} << 20;
constexpr std::int64_t mostMemory = std::int64_t{1} << 30;
/// A statement is interrupted once it has run this long. Waiting for a lock does not count.
constexpr Duration longestRun = 30s;

enum class Action {
    // These act on a connection, and open it if it is closed.
    Sql,
    Unfinished, ///< Fetch a statement's first row, and leave it open.
    // These act on a connection that is open.
    Finish,
    Interrupt,
    Close,
    // These need no connection.
    SampleInWal,
    SampleInDelete,
    CopyFile,
    CopyByBackup,
    CopyByVacuum,
    Kill,
    PowerCut,
    Wait, ///< Wait until no statement, or none of the given connection, is waiting for a lock.
    Caption,
};

struct Step {
    Action action = Action::Sql;
    std::string connection{};
    std::string text{}; ///< SQL, or a caption.
    int times = 1;      ///< The SQL runs this many times, or until it fails.
    bool operator==(const Step&) const = default;
};

enum class Source { File, Log, Map };

/// A page that a statement did not find in its connection's cache.
struct PageRead {
    Source source = Source::File;
    std::uint32_t page = 0;
    std::uint32_t frame = 0; ///< Set only for a page that came from the WAL.
    bool operator==(const PageRead&) const = default;
};

/// What a database holds when it is opened.
struct DatabaseSummary {
    struct Table {
        std::string name;
        std::int64_t rows = 0;
        bool operator==(const Table&) const = default;
    };

    std::vector<Table> tables;
    std::string integrity; ///< The first line of integrity_check, or why the database cannot be read.
    bool operator==(const DatabaseSummary&) const = default;
};

/// What the probe saw a step do.
struct Effects {
    std::int64_t framesWritten = 0;
    std::int64_t pagesWritten = 0; ///< Counts only pages written to the database file.
    std::int64_t syncs = 0;        ///< Counts syncs of files and of their folder.
    std::int64_t cacheHits = 0;
    bool committed = false; ///< A transaction that wrote was committed.
    bool rolledBack = false;
    bool droppedCache = false;
    bool droppedMap = false;
    bool checkpointed = false;
    bool rebuiltIndex = false;
    bool operator==(const Effects&) const = default;
};

constexpr std::string_view codeOk = "SQLITE_OK";
/// This code is not SQLite's. It means that the process died before the statement had ended.
constexpr std::string_view codeKilled = "KILLED";

struct Outcome {
    std::size_t step = 0; ///< Steps are numbered from 0, in the order sent.
    std::string code{codeOk};
    std::string message{};
    bool guarded = false;    ///< Pragmascope's guard refused the SQL.
    bool prepared = false;   ///< SQLite has accepted a statement of the step, even if running it then failed.
    bool writes = false;     ///< The last statement was one that can change the database.
    bool wasReading = false; ///< The connection had a read open when that statement began.
    std::vector<std::string> columns{};
    std::vector<std::vector<Literal>> rows{}; ///< The first rows of the last statement that had columns.
    std::int64_t rowCount = 0;
    Duration waited{};
    Effects effects{};
    std::vector<PageRead> reads{};           ///< Listed only for a step that did not write.
    std::optional<DatabaseSummary> copy{};   ///< Describes the copy that the step made.
    std::optional<DatabaseSummary> actual{}; ///< Describes the database itself, after a copy or a crash.

    bool ok() const { return code == codeOk; }
    bool operator==(const Outcome&) const = default;
};

struct Ready {
    int protocol = 0;
    std::string sqliteVersion;
};

struct Report {
    bool answersStep = false;     ///< This is the first report since a step arrived.
    std::optional<Outcome> ended; ///< The outcome of that step, or of an earlier one that was still going.
    /// No statement is running, and each one that waits has tried again since the locks last changed.
    bool settled = true;
    State state;
    std::vector<PageImage> newImages{};
    std::string databaseFile{};
};

struct Breakdown {
    std::string message;
};

using Event = std::variant<Ready, Report, Breakdown>;

/// Encoding gives one line with its newline. A report leaves out what its state shares with `earlier`, the state of the
/// report before. Decoding throws std::runtime_error on anything that `encode` would not have written.
std::string encode(const Event& event, const State& earlier = {});
Event decodeEvent(std::string_view line, const State& earlier = {});
std::string encode(const Step& step);
Step decodeStep(std::string_view line);

// ---- Between the runner and the process that it starts for the connections

/// Starts a step. A command without a step gives a turn to a statement that is running or is due to try again.
struct StepCommand {
    std::optional<Step> step;
    std::size_t number = 0;
};

/// The numbers of committed and of checkpointed frames, as the wal-index has them.
struct IndexCounts {
    std::uint32_t committed = 0;
    std::uint32_t backfilled = 0;
};

/// The answer to a StepCommand. Nothing moves in the connections' process until the next command.
struct Turn {
    std::optional<Outcome> ended;
    bool settled = true;
    std::vector<ConnectionState> connections;
    std::optional<IndexCounts> index; ///< Empty while no connection shares a wal-index.
    std::optional<Duration> nextIn;   ///< The time until a statement wants its next turn.
};

std::string encode(const StepCommand& command);
StepCommand decodeStepCommand(std::string_view line);
std::string encode(const Turn& turn);
Turn decodeTurn(std::string_view line);
std::string encode(const DatabaseSummary& summary);
DatabaseSummary decodeSummary(std::string_view line);

} // namespace pragmascope::sandbox
