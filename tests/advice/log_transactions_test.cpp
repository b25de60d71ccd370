// No transaction comes out of a log unless it ran.

#include "core/sql/log_transactions.h"
#include "core/support/lists.h"
#include "core/support/random.h"
#include "tests/support/checks.h"

#include <fmt/core.h>

#include <deque>
#include <map>

namespace pragmascope::test {
namespace {

// Shows a transaction in brackets, with a ! if it takes the write lock at once.
std::string describe(const LoggedTransaction& transaction) {
    const std::string statements = joined(transaction.statements, "; ");
    const char* lock = transaction.begin == BeginMode::Deferred ? "" : "!";
    return transaction.begin ? fmt::format("{}[{}]", lock, statements) : statements;
}

std::string sorted(std::string_view log) {
    return joined(transactionsOf(readQueryLog(log)).all, " | ", describe);
}

std::string assumptionsFor(std::string_view log) {
    return joined(transactionsOf(readQueryLog(log)).assumptions, " ");
}

struct Traffic {
    int workers = 4;
    int operations = 400;
    bool waitsForTheLock = false; ///< No two transactions overlap then, but lone reads still land inside them.
    bool namesWorkers = false;
};

/// Runs seven operations on several workers, and logs their statements as Rails would.
class SimulatedApplication {
public:
    SimulatedApplication(const Traffic& traffic, std::uint64_t seed) : traffic_(traffic), random_(seed) {
        std::vector<std::deque<std::string>> workers(traffic.workers);
        while (started_ < traffic.operations || !std::ranges::all_of(workers, &std::deque<std::string>::empty)) {
            const std::size_t worker = random_.next() % workers.size();
            step(workers[worker], worker);
        }
    }

    std::string log;
    std::map<std::string, int> ran;
    std::size_t queries = 0;

private:
    void start(std::deque<std::string>& pending) {
        static const std::vector<std::vector<std::string>> operations{
            {"SELECT * FROM users WHERE id = "},
            {"SELECT * FROM carts WHERE id = "},
            {"SELECT count(*) FROM lines WHERE cart = "},
            {"UPDATE users SET seen = 1 WHERE id = "},
            {"SELECT * FROM users WHERE id = ", "UPDATE users SET credit = 0 WHERE id = "},
            {"INSERT INTO carts SELECT ", "INSERT INTO lines SELECT ", "UPDATE stock SET n = n - 1 WHERE id = "},
            {"SELECT * FROM lines WHERE cart = ", "DELETE FROM lines WHERE cart = ", "DELETE FROM carts WHERE id = "}};
        const std::string id = std::to_string(++started_);
        LoggedTransaction transaction{
            mapped(operations[random_.next() % operations.size()], [&](const std::string& sql) { return sql + id; })};
        pending.assign(transaction.statements.begin(), transaction.statements.end());
        queries += pending.size();
        if (pending.size() > 1) {
            transaction.begin = BeginMode::Immediate;
            pending.emplace_front("BEGIN immediate TRANSACTION");
            pending.emplace_back("COMMIT TRANSACTION");
        }
        ++ran[describe(transaction)];
    }

    void step(std::deque<std::string>& pending, std::size_t worker) {
        if (pending.empty()) {
            if (started_ < traffic_.operations && random_.next() % 4 == 0) {
                start(pending);
            }
            return;
        }
        const std::string& sql = pending.front();
        if (traffic_.waitsForTheLock && lockHolder_.value_or(worker) != worker && !sql.starts_with("SELECT")) {
            return;
        }
        if (sql.starts_with("BEGIN") || sql.starts_with("COMMIT")) {
            lockHolder_ = sql.starts_with("BEGIN") ? std::optional(worker) : std::nullopt;
        }
        const std::string prefix = fmt::format("D, [2025-01-02T03:04:05.123456 #{}] DEBUG -- : ", 100 + worker);
        log += fmt::format("{}  SQL (0.1ms)  {}\n", traffic_.namesWorkers ? prefix : "", sql);
        pending.pop_front();
    }

    Traffic traffic_;
    Random random_;
    int started_ = 0;
    std::optional<std::size_t> lockHolder_;
};

} // namespace

class LogTransactionsTest : public QObject {
    Q_OBJECT

private slots:
    void oneWorkersTransactionsAreAsWritten() {
        const LoggedTransactions result = transactionsOf(readQueryLog(
            "PRAGMA foreign_keys = ON; SELECT 1; BEGIN; SELECT 2; SAVEPOINT a; DELETE FROM t; ROLLBACK TO a; RELEASE a;"
            "END; CREATE TABLE u(a); PRAGMA foreign_keys = ON; BEGIN; COMMIT; BEGIN IMMEDIATE; DELETE FROM u"));
        QCOMPARE(joined(result.all, " | ", describe), "SELECT 1 | [SELECT 2; DELETE FROM t] | ![DELETE FROM u]"s);
        QCOMPARE(result.pragmas, std::vector{"PRAGMA foreign_keys = ON"s});
        QCOMPARE(result.others, 3);
        QVERIFY(result.assumptions.empty());
    }

    void aLogMayBeginAndEndInsideATransaction() {
        const char* log = " (0.1ms) DELETE FROM a\n (0.1ms) COMMIT\n (0.1ms) BEGIN\n (0.1ms) DELETE FROM b\n"
                          " (0.1ms) ROLLBACK\n (0.1ms) BEGIN\n (0.1ms) DELETE FROM c\n (0.1ms) DELETE FROM d\n";
        QCOMPARE(sorted(log), "DELETE FROM a | [DELETE FROM b] | DELETE FROM c | DELETE FROM d"s);
        VERIFY_CONTAINS(assumptionsFor(log), "does not hold the end of 1 transaction");
        VERIFY_CONTAINS(assumptionsFor(log), "Taken as committed: 1 transaction");
    }

    void workersAreToldApart_data() {
        QTest::addColumn<QString>("prefix");
        for (const char* prefix :
             {"web-%1  | ", "10:00:00 web.%1  | ", "Jan 01 10:00:00 host gunicorn[71%1]: ", "DEBUG [Thread-%1] ",
              "2025-01-01T10:00:00.000000+00:00 app[web.%1]: ", "DEBUG 2025-01-01 10:00:00,123 utils 4242 14031%1 ",
              "2025-01-01 10:00:00,123 pid=%1 DEBUG ",
              "DEBUG:%1:django.db.backends:", "[7b0c61de-5f0e-4c58-9d0a-3f1f2a6b7c9%1] "}) {
            QTest::newRow(prefix) << QString(prefix);
        }
    }

    void workersAreToldApart() {
        QFETCH(QString, prefix);
        std::string log;
        int turn = 0;
        for (const char* sql : {"BEGIN", "BEGIN", "DELETE FROM a", "DELETE FROM b", "DELETE FROM c", "DELETE FROM d",
                                "COMMIT", "COMMIT"}) {
            log += fmt::format("{}(0.001) {}; args=()\n", prefix.arg(1 + turn++ % 2).toStdString(), sql);
        }
        QCOMPARE(sorted(log), "[DELETE FROM a; DELETE FROM c] | [DELETE FROM b; DELETE FROM d]"s);
        QCOMPARE(assumptionsFor(log), ""s);
    }

    void aCounterIsNoWorker() {
        QCOMPARE(sorted("17 (0.001) BEGIN; args=()\n18 (0.001) DELETE FROM a; args=()\n19 (0.001) COMMIT; args=()\n"),
                 "[DELETE FROM a]"s);
    }

    void sequelizesIdsKeepOtherReadsOut() {
        QCOMPARE(sorted("Executing (5f0c61de-5f0e-4c58-9d0a-3f1f2a6b7c91): BEGIN DEFERRED TRANSACTION;\n"
                        "Executing (5f0c61de-5f0e-4c58-9d0a-3f1f2a6b7c91): DELETE FROM a\n"
                        "Executing (default): SELECT 1;\n"
                        "Executing (5f0c61de-5f0e-4c58-9d0a-3f1f2a6b7c91): COMMIT;\n"),
                 "[DELETE FROM a] | SELECT 1"s);
    }

    void anOldDjangoTransactionEndsWithItsWrites() {
        const char* log = "(0.000) BEGIN; args=None\n(0.000) SELECT 1; args=()\n(0.001) DELETE FROM a; args=()\n"
                          "(0.001) DELETE FROM b; args=()\n(0.000) SELECT 2; args=()\n(0.000) SELECT 3; args=()\n"
                          "(0.000) BEGIN; args=None\n(0.001) DELETE FROM a; args=()\n";
        QCOMPARE(sorted(log), "[SELECT 1; DELETE FROM a; DELETE FROM b] | SELECT 2 | SELECT 3 | [DELETE FROM a]"s);
        VERIFY_CONTAINS(assumptionsFor(log), "no COMMIT, as before Django 4.2");
        QCOMPARE(sorted("(0.000) BEGIN; args=None\n(0.000) BEGIN; args=None\n(0.001) DELETE FROM a; args=()\n"
                        "(0.001) DELETE FROM b; args=()\n"),
                 "DELETE FROM a | DELETE FROM b"s);
    }

    void sqlAlchemyBeginsAtTheFirstWriteUnlessItSendsABegin() {
        const auto logOf = [](std::initializer_list<const char*> messages) {
            return joined(messages, "\n", [](const char* each) { return "INFO:sqlalchemy.engine.Engine:"s + each; });
        };
        QCOMPARE(sorted(logOf({"BEGIN (implicit)", "SELECT 1", "DELETE FROM a", "SELECT 2", "COMMIT",
                               "BEGIN (implicit)", "SELECT 3", "SELECT 4", "ROLLBACK"})),
                 "SELECT 1 | [DELETE FROM a; SELECT 2] | SELECT 3 | SELECT 4"s);
        QCOMPARE(sorted(logOf(
                     {"BEGIN (implicit)", "BEGIN IMMEDIATE", "[raw sql] ()", "SELECT 1", "DELETE FROM a", "COMMIT"})),
                 "![SELECT 1; DELETE FROM a]"s);
        // A session that only reads overlaps with each transaction here, and neither hides nor cuts it.
        const std::string turn = logOf({"BEGIN (implicit)", "DELETE FROM a", "BEGIN (implicit)", "DELETE FROM b",
                                        "COMMIT", "SELECT 1", "ROLLBACK"});
        VERIFY_CONTAINS(sorted(joined(std::vector(9, turn), "\n")), "[DELETE FROM a; DELETE FROM b] | SELECT 1");
    }

    void namedWorkersGiveExactlyWhatRan() {
        const SimulatedApplication application({.namesWorkers = true}, 1);
        std::map<std::string, int> found;
        for (const LoggedTransaction& each : transactionsOf(readQueryLog(application.log)).all) {
            ++found[describe(each)];
        }
        QVERIFY(found == application.ran);
    }

    void mixedWorkersGiveNoTransactionThatNeverRan() {
        for (int seed = 0; seed < 40; ++seed) {
            const Traffic traffic{.workers = 2 + seed % 5, .waitsForTheLock = seed % 2 == 0};
            const SimulatedApplication application(traffic, seed);
            const LoggedTransactions result = transactionsOf(readQueryLog(application.log));
            std::size_t queries = 0;
            for (const LoggedTransaction& each : result.all) {
                QVERIFY2(!each.begin || application.ran.contains(describe(each)),
                         fmt::format("seed {}: {}", seed, describe(each)).c_str());
                queries += each.statements.size();
            }
            QCOMPARE(queries, application.queries);
            VERIFY_CONTAINS(joined(result.assumptions, " "), "The log seems to mix workers");
        }
    }

    void aLongMixedLogKeepsItsTransactions() {
        for (const bool waits : {false, true}) {
            const SimulatedApplication application({.operations = 3000, .waitsForTheLock = waits}, 1);
            const std::vector<LoggedTransaction> all = transactionsOf(readQueryLog(application.log)).all;
            QCOMPARE(std::ranges::count_if(all, [](const auto& each) { return each.begin.has_value(); }),
                     std::ranges::count_if(application.ran, [](const auto& each) { return each.first[0] == '!'; }));
        }
    }
};

const RegisterSuite<LogTransactionsTest> logTransactionsTest;

} // namespace pragmascope::test

#include "log_transactions_test.moc"
