#include "core/operations/dry_run.h"

#include "core/operations/arguments.h"
#include "core/operations/operation_set.h"
#include "core/operations/query_plan.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/overloaded.h"

#include <sqlite3.h>

namespace pragmascope {
namespace {

constexpr int runsInADryRun = 40;
constexpr Duration enoughOfOne = 200ms;
constexpr Duration longestAttempt = 20s;
constexpr std::size_t rowsShown = 50;
constexpr std::size_t lettersShown = 120;
constexpr int valuesToDrawFrom = 1000;

std::string shown(const sqlite::ValueView& value) {
    return std::visit(Overloaded{[](std::monostate) { return std::string("NULL"); },
                                 [](std::int64_t whole) { return std::to_string(whole); },
                                 [](double real) { return formatExact(real); },
                                 [](std::string_view text) { return std::string(text.substr(0, lettersShown)); },
                                 [](sqlite::Blob blob) { return "blob of " + formatBytes(std::ssize(blob)); }},
                      value);
}

class DryRunner {
public:
    DryRunner(sqlite::Connection& connection, std::string setup, DryRunKind kind, const JobMonitor& monitor)
        : connection_(connection), setup_(std::move(setup)), kind_(kind), monitor_(monitor) {}

    Attempt attempt(const OperationSpec& spec) {
        attempt_ = {spec.name};
        // Some errors roll the whole transaction back, and the setup with it.
        if (!connection_.inTransaction()) {
            connection_.execute("BEGIN");
            Inspector(connection_, monitor_, Phase::SettingUp).runSetup(setup_);
            connection_.execute("SAVEPOINT attempt");
        }
        const TrialSpec alone{.operations = {spec}};
        std::optional<OperationSet> operationSet;
        try {
            Inspector inspector(connection_, monitor_, Phase::Checking);
            inspector.drawFromTheFirst(valuesToDrawFrom);
            inspector.vet(alone);
            operationSet.emplace(alone, inspector);
        } catch (const InputError& error) {
            return {spec.name, error.message().reason};
        }
        std::optional<sqlite::Guard> guard(std::in_place, connection_, sqlite::SqlSource::Operation);
        try {
            perform(*operationSet->find(spec.name));
        } catch (const sqlite::Error& error) {
            if (sqlite::isDamage(error.code())) {
                throw;
            }
            attempt_.error = guard->explain(error);
        } catch (const InputError& error) {
            attempt_.error = error.what();
        }
        guard.reset();
        if (connection_.inTransaction()) {
            connection_.execute("ROLLBACK TO attempt");
        }
        return attempt_;
    }

private:
    void perform(Operation& operation) {
        if (operation.spec().form == OperationForm::Steps) {
            throw InputError("a request has no SQL of its own, so try its steps one by one");
        }
        if (operation.spec().form == OperationForm::Script) {
            throw InputError("a script commits by itself, so it is not tried here. A run tries it on a copy");
        }
        if (operation.spec().standsAlone) {
            throw InputError("a checkpoint or VACUUM cannot be rolled back, so it is not tried here");
        }
        std::vector<sqlite::Statement> statements;
        for (std::size_t at = 0; const Sql& sql : operation.spec().sql) {
            connection_.forEachStatement(sql.text, at, [&](sqlite::Statement statement) {
                std::ranges::move(
                    planOf(connection_, withPatternsWrittenOut(statement.sql(), operation.spec().parameters)),
                    std::back_inserter(attempt_.plan));
                statements.push_back(std::move(statement));
            });
        }
        const TimePoint began = Clock::now();
        const auto poll = [&] {
            monitor_({Phase::Checking, 1});
            if (Clock::now() - began > longestAttempt) {
                throw InputError("it was stopped after " + formatDuration(longestAttempt));
            }
        };
        connection_.supervise(poll, [&] {
            const int runs = kind_ == DryRunKind::Once ? 1 : runsInADryRun;
            for (int run = 0; run < runs && Clock::now() - began < enoughOfOne; ++run) {
                runOnce(operation, statements);
            }
        });
    }

    void runOnce(Operation& operation, std::vector<sqlite::Statement>& statements) {
        const std::int64_t serial = operation.takeSerial();
        Arguments arguments(operation);
        arguments.draw(random_.next(), serial);
        for (std::size_t position = 0; position < operation.parameters().size(); ++position) {
            for (sqlite::Statement& statement : statements) {
                if (const int index = statement.indexOf(operation.parameters()[position].spec().name)) {
                    statement.bindValue(index, arguments[position]);
                }
            }
        }
        const std::int64_t changesBefore = sqlite3_total_changes64(connection_.handle());
        const TimePoint began = Clock::now();
        attempt_.rowsRead = 0;
        for (sqlite::Statement& statement : statements) {
            fetchRows(statement);
        }
        attempt_.took = Clock::now() - began;
        attempt_.rowsChanged = sqlite3_total_changes64(connection_.handle()) - changesBefore;
        // This is the count that a COMMIT checks, for foreign keys that are deferred until then.
        int unresolved = 0;
        int unused = 0;
        sqlite3_db_status(connection_.handle(), SQLITE_DBSTATUS_DEFERRED_FKS, &unresolved, &unused, 0);
        if (unresolved != 0) {
            throw InputError("its COMMIT would fail, as it leaves a deferred foreign key broken");
        }
    }

    void fetchRows(sqlite::Statement& statement) {
        const bool shows = kind_ == DryRunKind::Once && statement.columnCount() > 0;
        if (shows) {
            attempt_.table = {statement.columnNames()};
        }
        for (; statement.nextRow(); ++attempt_.rowsRead) {
            if (shows && attempt_.table.size() <= rowsShown) {
                for (int column = 0; std::string & cell : attempt_.table.emplace_back(statement.columnCount())) {
                    cell = shown(statement.valueAt(column++));
                }
            }
        }
    }

    sqlite::Connection& connection_;
    std::string setup_;
    DryRunKind kind_;
    const JobMonitor& monitor_;
    Random random_{static_cast<std::uint64_t>(kind_ == DryRunKind::Once ? Clock::now().time_since_epoch().count() : 1)};
    Attempt attempt_;
};

} // namespace

void dryRun(const std::filesystem::path& dataset, const TrialSpec& trial, DryRunKind kind, const JobMonitor& monitor,
            const std::function<void(const Attempt&)>& report) {
    sqlite::Connection connection(dataset);
    // Changed pages stay in memory, and a commit turns into a rollback.
    connection.execute("PRAGMA busy_timeout = 30000; PRAGMA cache_spill = OFF");
    if (connection.pragma("journal_mode") != PragmaValue("wal")) {
        connection.setPragma("journal_mode", "memory");
    }
    sqlite3_commit_hook(connection.handle(), [](void*) { return 1; }, nullptr);
    connection.setPragma("foreign_keys", std::int64_t{kind == DryRunKind::Repeatedly ? 1 : 0});
    DryRunner runner(connection, trial.setup, kind, monitor);
    for (const OperationSpec& operation : trial.operations) {
        report(runner.attempt(operation));
    }
}

} // namespace pragmascope
