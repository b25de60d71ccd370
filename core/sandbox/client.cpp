#include "core/sandbox/client.h"

#include "core/support/format.h"
#include "core/support/overloaded.h"
#include "core/support/spelling.h"

#include <cmath>

namespace pragmascope::sandbox {
namespace {

constexpr Duration slice = 25ms;
constexpr std::size_t mostBytesOfRows = 1 << 20;
constexpr std::size_t mostReadsKept = 20'000;

Literal literalOf(const sqlite::ValueView& value) {
    return std::visit(Overloaded{[](std::string_view text) { return Literal(std::string(text)); },
                                 [](sqlite::Blob blob) { return Literal("x'" + hexadecimal(blob) + "'"); },
                                 [](double real) { // JSON has no infinity.
                                     return std::isinf(real) ? Literal(real > 0 ? "Inf" : "-Inf") : Literal(real);
                                 },
                                 [](auto plain) { return Literal(plain); }},
                      value);
}

std::size_t bytesOf(const sqlite::ValueView& value) {
    return std::visit(Overloaded{[](std::string_view text) { return text.size(); },
                                 [](sqlite::Blob blob) { return 2 * blob.size(); },
                                 [](auto /*number*/) { return std::size_t{}; }},
                      value) +
           sizeof(Literal);
}

} // namespace

Client::Open::Open(const std::filesystem::path& database)
    : connection(database, sqlite::OpenMode::Create), guard(connection, sqlite::SqlSource::Sandbox) {}

Client::Client(std::string name, std::filesystem::path database, probe::Probe& probe)
    : name_(std::move(name)), database_(std::move(database)), probe_(probe, 1) {}

void Client::begin(const Step& step, std::size_t number) {
    outcome_ = {number};
    noted_.clear();
    interrupted_ = false;
    ran_ = {};
    work_.emplace([this, step] { perform(step); });
}

std::optional<Outcome> Client::takeTurn() {
    turnBegan_ = Clock::now();
    const bool ended = work_->resume();
    ran_ += Clock::now() - turnBegan_;
    if (!ended) {
        interrupted_ = interrupted_ || ran_ > longestRun;
        return std::nullopt;
    }
    work_.reset();
    collectEffects();
    return std::move(outcome_);
}

std::optional<TimePoint> Client::nextTurn() const {
    return work_ ? std::optional(asleepUntil_ && !interrupted_ ? *asleepUntil_ : turnBegan_) : std::nullopt;
}

void Client::interrupt() {
    interrupted_ = work_.has_value();
}

ConnectionState Client::state() const {
    if (!open_) {
        return {name_};
    }
    const ConnectionActivity busyWith = asleepUntil_ ? ConnectionActivity::Waiting : ConnectionActivity::Running;
    ConnectionState state{name_,
                          work_ ? busyWith : ConnectionActivity::Idle,
                          {probe_.level(), probe_.holdsWalWriteLock(), probe_.holdsCheckpointLock()},
                          open_->connection.inTransaction(),
                          !open_->unfinished.empty(),
                          timeout_};
    if (probe_.readSlot() >= 0) {
        state.locks.read = {probe_.readSlot(), 0, probe_.snapshot()};
    }
    return state;
}

void Client::onRead(PageRead read) {
    if (noted_.size() < mostReadsKept && noted_.emplace(read.source, read.page, read.frame).second) {
        outcome_.reads.push_back(read);
    }
}

void Client::sleepFor(Duration length) {
    const TimePoint began = Clock::now();
    asleepUntil_ = began + length;
    work_->yield();
    asleepUntil_.reset();
    outcome_.waited += Clock::now() - began;
}

void Client::yieldIfDue() {
    if (Clock::now() - turnBegan_ > slice) {
        work_->yield();
    }
}

void Client::perform(const Step& step) {
    const probe::ConnectionProbe::InUse inUse(&probe_);
    probe_.beginTransaction(0);
    try {
        if (step.action == Action::Close) {
            open_.reset();
            timeout_ = {};
        } else if (step.action != Action::Finish) {
            runSql(step);
        } else if (open_) {
            open_->unfinished.clear();
        }
    } catch (const sqlite::Error& error) {
        outcome_.code = sqlite::nameOf(error.code());
        outcome_.message = open_ ? open_->guard.explain(error) : error.message();
        outcome_.guarded = outcome_.message != error.message();
        if (ran_ > longestRun) {
            outcome_.message = "it had run for " + formatDuration(longestRun) + ", which is the sandbox's limit";
        }
    } catch (const std::bad_alloc&) {
        outcome_.code = sqlite::nameOf(sqlite::ResultCode{SQLITE_NOMEM});
        outcome_.message = "out of memory";
    }
}

void Client::open() {
    sqlite3* handle = open_.emplace(database_).connection.handle();
    const auto onProgress = [](void* self) {
        static_cast<Client*>(self)->yieldIfDue();
        return static_cast<Client*>(self)->interrupted_ ? 1 : 0;
    };
    const auto onCommit = [](void* effects) {
        static_cast<Effects*>(effects)->committed = true;
        return 0;
    };
    sqlite3_progress_handler(handle, sqlite::Connection::stepsBetweenPolls, onProgress, this);
    sqlite3_commit_hook(handle, onCommit, &outcome_.effects);
    sqlite3_rollback_hook(
        handle, [](void* effects) { static_cast<Effects*>(effects)->rolledBack = true; }, &outcome_.effects);
}

void Client::runSql(const Step& step) {
    if (!open_) {
        open();
    }
    for (int round = 0; round < step.times; ++round) {
        std::size_t at = 0;
        open_->connection.forEachStatement(step.text, at, [&](sqlite::Statement statement) {
            // A short statement never reaches the progress handler.
            yieldIfDue();
            if (interrupted_) {
                throw sqlite::Error(sqlite::ResultCode{SQLITE_INTERRUPT}, "interrupted");
            }
            // The timeout is read here, since PRAGMA busy_timeout takes effect when it is prepared.
            timeout_ = std::chrono::milliseconds(open_->connection.queryInteger("PRAGMA busy_timeout"));
            runStatement(std::move(statement), step.action == Action::Sql);
        });
    }
}

void Client::runStatement(sqlite::Statement statement, bool toTheEnd) {
    outcome_.prepared = true;
    outcome_.writes = !statement.readsOnly();
    if (outcome_.writes && !toTheEnd) {
        // It would commit, or fail to, at whichever step let go of it.
        throw sqlite::Error(sqlite::ResultCode{SQLITE_MISUSE}, "only a statement that reads can be left unfinished");
    }
    outcome_.wasReading = sqlite3_txn_state(open_->connection.handle(), "main") == SQLITE_TXN_READ;
    if (statement.columnCount() > 0) {
        outcome_.columns = statement.columnNames();
        outcome_.rows.clear();
        outcome_.rowCount = 0;
        keptBytes_ = 0;
    }
    while (statement.nextRow()) {
        keepRow(statement);
        if (!toTheEnd) {
            open_->unfinished.push_back(std::move(statement));
            return;
        }
    }
}

void Client::keepRow(const sqlite::Statement& statement) {
    ++outcome_.rowCount;
    std::vector<Literal> row;
    for (int column = 0; column < statement.columnCount() && keptBytes_ <= mostBytesOfRows; ++column) {
        const sqlite::ValueView value = statement.valueAt(column);
        keptBytes_ += bytesOf(value);
        row.push_back(keptBytes_ <= mostBytesOfRows ? literalOf(value) : Literal());
    }
    if (keptBytes_ <= mostBytesOfRows) {
        outcome_.rows.push_back(std::move(row));
    }
}

void Client::collectEffects() {
    using enum ProbeCount;
    const ProbeCounts counts = probe_.drain(0);
    int cacheHits = 0;
    if (int highest = 0; open_) {
        sqlite3_db_status(open_->connection.handle(), SQLITE_DBSTATUS_CACHE_HIT, &cacheHits, &highest, 1);
    }
    outcome_.effects = {.framesWritten = counts[FramesWritten],
                        .pagesWritten = counts[DatabaseWrites],
                        .syncs = ProbeTally{counts}.syncs(),
                        .cacheHits = cacheHits,
                        .committed = outcome_.effects.committed,
                        .rolledBack = outcome_.effects.rolledBack,
                        .droppedCache = counts[CacheResets] > 0,
                        .droppedMap = counts[Unmaps] > 0 && open_,
                        .checkpointed = counts[Checkpoints] > 0,
                        .rebuiltIndex = counts[WalRecoveries] > 0};
    if (outcome_.writes || outcome_.effects.checkpointed || outcome_.effects.framesWritten > 0) {
        outcome_.reads.clear();
    }
}

} // namespace pragmascope::sandbox
