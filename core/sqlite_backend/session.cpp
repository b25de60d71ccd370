#include "core/sqlite_backend/session.h"

#include "core/sqlite/fetch_every_row.h"
#include "core/sqlite_backend/busy_backoff.h"
#include "core/support/enum_table.h"
#include "core/workers/application_work.h"
#include "core/workers/burst.h"

#include <sqlite3.h>

namespace pragmascope {
namespace {

using sqlite::ResultCode;

// Setting this pragma would replace our handler, and with ours installed it reads 0. So the handler answers for it.
constexpr std::string_view busyTimeout = "busy_timeout";

// These were fixed when the dataset was built. Setting auto_vacuum again would write from every connection.
bool isStoredInTheFile(const Pragma& pragma) {
    return pragma.name == "page_size" || pragma.name == "auto_vacuum";
}

const char* beginSql(BeginMode mode) {
    using enum BeginMode;
    static constexpr EnumNames<BeginMode> statements{
        {Deferred, "BEGIN"}, {Immediate, "BEGIN IMMEDIATE"}, {Exclusive, "BEGIN EXCLUSIVE"}};
    return statements[mode];
}

} // namespace

Session::Session(const std::filesystem::path& database, const GroupPlan& plan, probe::ConnectionProbe* probe)
    : plan_(plan), probe_(probe),
      connection_(database, plan.spec.sharedCache ? sqlite::OpenMode::SharedCache : sqlite::OpenMode::Existing) {
    sqlite3_busy_handler(connection_.handle(), onBusy, this);
}

PragmaList Session::configure() {
    waiter_ = nullptr;
    // Loads the schema now. Later, under exclusive locking, doing so would keep every other connection from opening.
    connection_.prepare("SELECT 1 FROM sqlite_schema");
    setPragmas();
    // A negative size is in KiB. Each cached page also has a header of a few hundred bytes.
    const std::int64_t cacheSize = connection_.queryInteger("PRAGMA cache_size");
    cacheLimit_ =
        (cacheSize < 0 ? -cacheSize * 1024 : cacheSize * connection_.queryInteger("PRAGMA page_size")) * 11 / 10;
    PragmaList effective;
    for (const Pragma& pragma : plan_.spec.pragmas) {
        if (pragma.name == busyTimeout) {
            effective.push_back({pragma.name, busyTimeout_.count()});
        } else if (pragma.name != walSynchronous) {
            effective.push_back({pragma.name, connection_.pragma(pragma.name)});
        }
    }
    for (std::size_t part = 0; part < plan_.parts.size(); ++part) {
        prepare(part);
    }
    return effective;
}

void Session::setPragmasWhileMeasuring(Waiter& waiter) {
    waiter_ = &waiter;
    setPragmas();
}

void Session::prepareFor(std::span<const Request> requests) {
    for (const Request& request : requests) {
        if (prepared_[request.part].statements.empty()) {
            prepare(request.part);
        }
    }
}

void Session::setPragmas() {
    prepared_.clear();
    prepared_.resize(plan_.parts.size());
    commit_.reset();
    guard_.reset();
    // The timeout comes first, since the other pragmas may have to wait for a lock.
    busyTimeout_ = std::chrono::milliseconds(std::get<std::int64_t>(plan_.spec.pragma(busyTimeout).value_or(0)));
    for (const Pragma& pragma : plan_.spec.pragmas) {
        if (!pragma.value || pragma.name == busyTimeout || isStoredInTheFile(pragma)) {
            continue;
        }
        if (pragma.name != walSynchronous) {
            connection_.setPragma(pragma.name, *pragma.value);
        } else if (connection_.pragma("journal_mode") == PragmaValue("wal")) {
            connection_.setPragma("synchronous", *pragma.value);
        }
    }
    takeWhetherItWrote(); // What a pragma wrote is no operation's commit.
}

void Session::prepare(std::size_t part) {
    if (!guard_) {
        guard_.emplace(connection_, sqlite::SqlSource::Operation);
    }
    const Operation& operation = *plan_.parts[part].operation;
    if (operation.spec().form != OperationForm::Statements) {
        return;
    }
    Prepared& prepared = prepared_[part];
    const std::vector<AfterStatement>& after = operation.spec().afterStatements;
    for (const Sql& sql : operation.spec().sql) {
        std::size_t at = 0;
        connection_.forEachStatement(sql.text, at, [&](sqlite::Statement statement) {
            std::vector<Binding> bindings;
            for (std::size_t parameter = 0; parameter < operation.parameters().size(); ++parameter) {
                if (const int index = statement.indexOf(operation.parameters()[parameter].spec().name)) {
                    bindings.push_back({index, parameter});
                }
            }
            const auto position =
                static_cast<StatementId>(std::min(prepared.statements.size(), static_cast<std::size_t>(lastStatement)));
            prepared.statements.push_back(
                {std::move(statement),
                 std::move(bindings),
                 {probe_, operation.index(), position},
                 prepared.statements.size() < after.size() ? after[prepared.statements.size()] : AfterStatement()});
        });
    }
    prepared.arguments = Arguments(operation);
    const TransactionShape shape = plan_.parts[part].shaped ? plan_.spec.transaction : TransactionShape();
    if (prepared.statements.size() > 1 || shape.begin != BeginMode::Deferred || shape.hold > 0s || shape.batch > 1 ||
        !operation.spec().afterStatements.empty()) {
        prepared.begin = {
            connection_.prepare(beginSql(shape.begin)), {}, {probe_, operation.index(), StatementId::Begin}};
        prepared.commitMeter = {probe_, operation.index(), StatementId::Commit};
        if (!commit_) {
            commit_ = connection_.prepare("COMMIT");
        }
    }
}

[[gnu::flatten]] Outcome Session::attempt(std::span<Request> requests, Waiter& waiter) noexcept {
    waiter_ = &waiter;
    const std::size_t part = requests.front().part;
    if (prepared_[part].statements.empty()) [[unlikely]] {
        return runScript(requests.front());
    }
    const Outcome outcome =
        prepared_[part].begin ? transact(requests) : Outcome{run(requests.front()), Step::Statement};
    if (prepared_[part].begin) {
        rollBack();
    }
    const bool wrote = plan_.parts[part].activity() == Activity::Write && takeWhetherItWrote(requests.front());
    for (Request& request : requests) {
        request.transactionWrote = wrote;
    }
    if (probe_) {
        report(outcome, part);
    }
    return outcome;
}

[[gnu::flatten]] bool Session::repeat(Burst& burst, Waiter& waiter) noexcept {
    if (prepared_.front().begin || prepared_.front().statements.empty()) {
        return false;
    }
    waiter_ = &waiter;
    const bool writes = plan_.spec.mix.front().activity == Activity::Write;
    Prepared& prepared = prepared_.front();
    BoundStatement& only = prepared.statements.front();
    // The whole burst is metered as one, which leaves a point read nothing to pay.
    std::int64_t runs = 0;
    sqlite::RowCounts rows;
    only.meter.begin();
    burst.run([&](Request& request) {
        waited_ = {};
        if (probe_) {
            probe_->beginTransaction(0);
        }
        prepared.arguments.draw(request.seed, request.serial);
        request.rows = {};
        request.outcome.code = run(only, request);
        request.transactionWrote = writes && takeWhetherItWrote(request) && request.outcome.succeeded();
        request.commits = request.transactionWrote ? 1 : 0;
        ++runs;
        rows.returned += request.rows.returned;
        rows.changed += request.rows.changed;
    });
    const bool wasBusy = sqlite::isBusy(burst.last().outcome.code);
    only.meter.count(runs - (wasBusy ? 1 : 0), rows);
    only.meter.takeCountersOf(only.statement, plan_.parts.front().operation->usesVirtualTables());
    burst.last().waited = takeTimeWaited();
    if (probe_) {
        probe_->count(ProbeCount::Transactions, runs);
        probe_->statements().end();
        burst.last().conflict = wasBusy ? std::optional(probe_->failure()) : std::nullopt;
        report(burst.last().outcome, 0);
    }
    return true;
}

// Row counts cannot tell: CREATE INDEX changes no row, and an UPDATE to the same values writes no page.
bool Session::takeWhetherItWrote(const Request& request) {
    int pages = 0;
    int unused = 0;
    sqlite3_db_status(connection_.handle(), SQLITE_DBSTATUS_CACHE_WRITE, &pages, &unused, 1);
    // A shared cache has one count for all its connections, which another may have taken.
    return pages > 0 || (plan_.spec.sharedCache && request.rows.changed > 0);
}

// SQLite's count for a statement is stale after anything but INSERT, UPDATE and DELETE, and zero for a view's trigger.
std::int64_t Session::rowsChangedSince(std::int64_t totalBefore) {
    const std::int64_t inAll = sqlite3_total_changes64(connection_.handle()) - totalBefore;
    const std::int64_t direct = inAll == 0 ? 0 : sqlite3_changes64(connection_.handle());
    return direct > 0 ? direct : inAll;
}

std::int64_t Session::roomInCache() {
    int used = 0;
    int unused = 0;
    sqlite3_db_status(connection_.handle(), SQLITE_DBSTATUS_CACHE_USED, &used, &unused, 0);
    return std::max<std::int64_t>(cacheLimit_ - used, 0);
}

void Session::report(Outcome outcome, std::size_t part) {
    // SQLite skips the handler where waiting could deadlock: when a transaction that has read wants to write.
    if (!outcome.succeeded() && sqlite::isBusy(outcome.code) && probe_->failure().refusal == Refusal::AtOnce &&
        plan_.parts[part].activity() == Activity::Write) {
        probe_->count(ProbeCount::UpgradesRefused);
    }
    // Asking after every point read would cost a few percent. A mix has to, to tell its operations apart.
    const probe::TimeLedger* ledger = probe::TimeLedger::ofThisThread();
    if (!ledger || plan_.spec.mix.size() > 1 ||
        std::exchange(cacheReportedAt_, ledger->lastRead()) != ledger->lastRead()) {
        reportCache();
    }
}

void Session::reportCache() {
    for (const auto& [status, count] : {std::pair(SQLITE_DBSTATUS_CACHE_HIT, ProbeCount::CacheHits),
                                        std::pair(SQLITE_DBSTATUS_CACHE_MISS, ProbeCount::CacheMisses)}) {
        int sinceLastAsked = 0;
        int unused = 0;
        if (probe_ && sqlite3_db_status(connection_.handle(), status, &sinceLastAsked, &unused, 1) == SQLITE_OK) {
            probe_->count(count, sinceLastAsked);
        }
    }
}

Outcome Session::transact(std::span<Request> requests) {
    const TransactionShape& shape = plan_.spec.transaction;
    const std::size_t firstPart = requests.front().part;
    const bool batched = requests.size() > 1;
    TimePoint mark = batched ? Clock::now() : TimePoint();
    Prepared& prepared = prepared_[firstPart];
    if (const ResultCode code = runMetered(prepared.begin->statement, prepared.begin->meter); code != ResultCode::Ok) {
        return {code, Step::Begin};
    }
    for (Request& request : requests) {
        const bool goesOn = &request == &requests.front() || rest(shape.pause);
        if (const ResultCode code = goesOn ? run(request) : cutShort; code != ResultCode::Ok) {
            return {code, Step::Statement};
        }
        if (batched) {
            const TimePoint now = Clock::now();
            request.service = now - std::exchange(mark, now);
        }
    }
    const bool goesOn = !plan_.parts[firstPart].shaped || rest(shape.hold);
    return {goesOn ? noted(runMetered(*commit_, prepared.commitMeter), firstPart) : cutShort, Step::Commit};
}

ResultCode Session::runMetered(sqlite::Statement& statement, const StatementMeter& meter) {
    meter.begin();
    const ResultCode code = statement.tryRun();
    noteIfBusy(code);
    meter.count(sqlite::isBusy(code) ? 0 : 1);
    meter.takeCountersOf(statement, false);
    return code;
}

ResultCode Session::run(Request& request) {
    Prepared& prepared = prepared_[request.part];
    prepared.arguments.draw(request.seed, request.serial);
    if (request.reader) [[unlikely]] {
        request.reader->startOver();
    }
    request.rows = {};
    for (BoundStatement& bound : prepared.statements) {
        if (&bound != prepared.statements.data() && !rest(plan_.spec.transaction.pause)) {
            return cutShort;
        }
        const sqlite::RowCounts before = request.rows;
        bound.meter.begin();
        const ResultCode code = run(bound, request);
        bound.meter.count(sqlite::isBusy(code) ? 0 : 1,
                          {request.rows.returned - before.returned, request.rows.changed - before.changed});
        bound.meter.takeCountersOf(bound.statement, plan_.parts[request.part].operation->usesVirtualTables());
        if (code != ResultCode::Ok) [[unlikely]] {
            return code;
        }
        if (!rest(bound.after.pause, bound.after.work)) {
            return cutShort;
        }
    }
    return ResultCode::Ok;
}

ResultCode Session::run(BoundStatement& bound, Request& request) {
    const Activity activity = plan_.parts[request.part].activity();
    for (const Binding& binding : bound.bindings) {
        bound.statement.bindValue(binding.index, prepared_[request.part].arguments[binding.parameter]);
    }
    const std::int64_t changesBefore = activity == Activity::Write ? sqlite3_total_changes64(connection_.handle()) : 0;
    ResultCode code = ResultCode::Ok;
    if (activity == Activity::Checkpoint) [[unlikely]] {
        code = bound.statement.tryCheckpoint();
    } else if (request.reader) [[unlikely]] {
        code = bound.statement.tryRun(*request.reader, request.rows.returned);
    } else {
        code = sqlite::fetchEveryRow(bound.statement.handle(), request.rows.returned);
    }
    if (code != ResultCode::Ok) [[unlikely]] {
        noteIfBusy(code);
        return noted(code, request.part);
    }
    if (activity == Activity::Write) {
        request.rows.changed += request.changedByLastStatement = rowsChangedSince(changesBefore);
    }
    return ResultCode::Ok;
}

void Session::noteIfBusy(ResultCode code) {
    if (probe_ && sqlite::isBusy(code)) {
        probe_->onBusyError(code == ResultCode{SQLITE_BUSY_SNAPSHOT});
    }
}

bool Session::rest(Duration length, Duration work) {
    if (length == 0s && work == 0s) {
        return true;
    }
    const auto show = [this](bool resting) {
        if (probe_) {
            probe_->setResting(resting);
        }
    };
    show(true);
    keepACoreBusy(work, *waiter_);
    const bool goesOn = waiter_->sleep(length);
    show(false);
    return goesOn;
}

ResultCode Session::noted(ResultCode code, std::size_t part, const char* message) {
    const bool saysMore = code != ResultCode::Ok && !sqlite::isBusy(code) && !sqlite::isBreakdown(code);
    if (saysMore && code != std::exchange(prepared_[part].lastNoted, code)) {
        plan_.parts[part].operation->noteMessage(code, message ? message : sqlite3_errmsg(connection_.handle()));
    }
    return code;
}

// Some errors roll back by themselves, and the interrupt that ends a measuring period can hit the ROLLBACK too.
void Session::rollBack() {
    constexpr int mostTries = 100;
    for (int tries = 0; tries < mostTries && !sqlite3_get_autocommit(connection_.handle()); ++tries) {
        sqlite3_exec(connection_.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

int Session::onBusy(void* session, int earlierSleeps) {
    auto& self = *static_cast<Session*>(session);
    if (self.probe_) {
        self.probe_->onBusyHandlerAsked(self.busyTimeout_ > 0ms);
    }
    const BusyPolicy& policy = self.plan_.spec.busy;
    const std::optional<Duration> delay = policy.handler == BusyHandler::Fixed
                                              ? busyInterval(earlierSleeps, policy.interval, self.busyTimeout_)
                                              : std::optional<Duration>(busyBackoff(earlierSleeps, self.busyTimeout_));
    if (!delay || !self.waiter_) {
        return 0;
    }
    const TimePoint asleep = Clock::now();
    const probe::ConnectionProbe::Waiting shown(self.probe_);
    const bool tryAgain = self.waiter_->waitForLock(*delay);
    self.waited_ += Clock::now() - asleep;
    return tryAgain ? 1 : 0;
}

} // namespace pragmascope
