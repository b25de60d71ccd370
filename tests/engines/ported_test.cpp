// What PostgreSQL and DuckDB must both do.

#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/sql/built_in_operations.h"
#include "core/summaries/engine_tables.h"
#include "tests/driver/running.h"
#include "tests/support/extras.h"

#include <fmt/format.h>

namespace pragmascope::test {
namespace {

constexpr std::string_view shop = R"toml(
    dataset.sql = """
        CREATE TABLE "Order Lines"(Id INTEGER PRIMARY KEY, "Group" TEXT NOT NULL DEFAULT 'new', price NUMERIC,
                                   picture BLOB, note, CHECK (Id > 0));
        CREATE INDEX by_group ON "Order Lines"("Group", price DESC);
        INSERT INTO "Order Lines" VALUES (1, 'tab' || char(9, 92, 10) || 'Größe', 2, x'00ff5c', NULL),
                                         (2, '', 2.5, x'', 'it''s'), (7, '\\N', -1e300, NULL, NULL);
        CREATE TABLE pairs(a, b, PRIMARY KEY (b, a)) WITHOUT ROWID;
        INSERT INTO pairs VALUES (9223372036854775807, 'x');
        CREATE TABLE counter(n INTEGER);
        INSERT INTO counter VALUES (0);
        CREATE VIEW dear AS SELECT Id FROM "Order Lines" WHERE price > 2;
        CREATE TRIGGER idle AFTER DELETE ON counter BEGIN SELECT 1; END;
    """
    run = { duration = "50s", warmup = 0 }
    pragmas = { journal_mode = "wal", synchronous = "normal", busy_timeout = "1h", mmap_size = "1MiB" }
    groups.main = { do = "look", count = 20 }
    checks.bumps = { sql = "SELECT n FROM counter", grows_by = "bump" }

    [operations]
    look.sql = 'SELECT * FROM "Order Lines"; SELECT * FROM pairs; SELECT * FROM dear'
    bump.sql = "SELECT n FROM counter; UPDATE counter SET n = n + 1"
    add.sql = 'INSERT INTO "Order Lines"(price) VALUES (1)'
    clash.sql = 'INSERT INTO "Order Lines"(Id) VALUES (7)'
)toml";

Experiment shopOn(const QString& engine, Overrides overrides, const std::string& moreOperations = "") {
    overrides.push_back("run.engine=" + engine.toStdString());
    return overridden(readExperiment(std::string(shop) + moreOperations, "shop"), overrides);
}

std::string outcomeOfReading(const QString& engine, const std::string& sql, const std::string& portedSql) {
    const std::string operation =
        fmt::format(R"(mine = {{ sql = "{0}", postgres_sql = "{1}", duckdb_sql = "{1}" }})", sql, portedSql);
    return outcomeOf(runToTheEnd(shopOn(engine, {"groups.main.do=mine"}, operation)));
}

} // namespace

class PortedTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("engine");
        QTest::newRow("PostgreSQL") << "postgres-socket";
        QTest::newRow("DuckDB") << "duckdb";
    }

    void init() {
        QFETCH_GLOBAL(const QString, engine);
        SKIP_WITHOUT(engine == "duckdb" ? Extra::DuckDb : Extra::Postgres);
        engine_ = engine;
    }

    void everyBuiltInOperationRunsAndAnswersAsSqliteDoes() {
        for (const std::string dataset : {"chirp", "items", "news", "events"}) {
            std::vector<std::string> shares;
            std::ranges::transform(builtInOperations({.name = dataset}), std::back_inserter(shares),
                                   [](const OperationSpec& operation) { return operation.name + " = 1"; });
            const Result result = runToTheEnd(
                readExperiment(fmt::format("dataset = {{ name = '{}', scale = 0.001 }}\npragmas.foreign_keys = true\n"
                                           "run = {{ engine = '{}', duration = '50s', warmup = 0 }}\n"
                                           "groups.main = {{ count = 50, do = {{ {} }} }}",
                                           dataset, engine_.toStdString(), fmt::join(shares, ", ")),
                               "built-in"));
            QCOMPARE(outcomeOf(result), "completed"s);
            const TrialRecord& trial = result.cells[0].trials[0];
            QCOMPARE(trial.tallies[0].successes, 50);
            QVERIFY(!trial.checks.empty() && trial.engine.answersCompared > 0);
            QCOMPARE(trial.engine.plans.size(), shares.size());
        }
        QCOMPARE(scratchFoldersIn(), 0);
    }

    void anAwkwardSchemaArrivesWholeAndTheRestIsNamed() {
        const Result result = runToTheEnd(shopOn(engine_, {"groups.main.do={look=1, add=1}"}));
        QCOMPARE(outcomeOf(result), "completed"s);
        const TrialRecord& trial = result.cells[0].trials[0];
        QCOMPARE(trial.tallies[0].successes, 20);
        QCOMPARE(trial.engine.answersCompared, 1);
        QCOMPARE(fmt::format("{}", fmt::join(trial.engine.setAside, "; ")),
                 "the checks of Order Lines; the trigger idle; mmap_size"s);
        QVERIFY(hasFinding(result, 0, FindingKind::SetAside));
        QVERIFY(!result.cells[0].walBytes() && comparesEngines(result));

        const Result reopened = readResult(resultJson(result), "saved");
        QVERIFY(reopened.cells[0].trials[0].engine == trial.engine);
        QCOMPARE(resultJson(reopened), resultJson(result));
    }

    void aReadByKeyUsesTheKeysIndex() {
        const Result result = resultOf({"run.engine=" + engine_.toStdString()});
        VERIFY_CONTAINS(plansTableOf(result).rows.at(0).at(1), "Index Scan");
    }

    void writersOfOneRowLoseNoIncrement() {
        const Result result =
            runToTheEnd(shopOn(engine_, {"groups.main.do=bump", "groups.main.threads=4", "groups.main.count=100"}));
        QCOMPARE(outcomeOf(result), "completed"s);
        const Tally& tally = result.cells[0].trials[0].tallies[0];
        QCOMPARE(tally.successes + tally.errors(), 100);
        QCOMPARE(result.cells[0].checks().at(0).found, tally.successes);
    }

    void aDecimalColumnOfWholeNumbersTakesFractions() {
        const Experiment experiment = readExperiment(R"toml(
            dataset.sql = "CREATE TABLE t(balance decimal(10, 2)); INSERT INTO t VALUES (10.00)"
            run = { duration = "50s", warmup = 0 }
            groups.main = { do = "pay", count = 3 }
            operations.pay.sql = "UPDATE OR IGNORE t SET balance = balance + 0.25"
            checks.quarters = { sql = "SELECT CAST(balance * 4 AS bigint) FROM t", grows_by = "pay" }
        )toml",
                                                     "pay");
        const Result result = runToTheEnd(overridden(experiment, {"run.engine=" + engine_.toStdString()}));
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(result.cells[0].checks().at(0).found, 3);
    }

    void aFailureIsCountedInTheEnginesWords() {
        const Result result = runToTheEnd(shopOn(engine_, {"groups.main.do=clash"}));
        QCOMPARE(result.cells[0].trials[0].tallies[0].errors(), 20);
        const std::string json = resultJson(result);
        VERIFY_CONTAINS(json, engine_ == "duckdb" ? "DUCKDB_CONSTRAINT" : "POSTGRES_23505");
        QCOMPARE(resultJson(readResult(json, "saved")), json);
    }

    void anotherAnswerThanSqlitesIsRefused() {
        VERIFY_CONTAINS(outcomeOfReading(engine_, "SELECT n FROM counter", "SELECT n + 1 FROM counter"),
                        "gives other values than SQLite");
        VERIFY_CONTAINS(outcomeOfReading(engine_, "SELECT total_changes()", "SELECT total_changes()"), "That is its");
    }

    void itsSqlReadsNoFile() {
        const TemporaryFolder folder;
        const std::string file = writeScript(folder / "file", "");
        const bool duckdb = engine_ == "duckdb";
        const std::string sql =
            duckdb ? "SELECT count(*) FROM read_text('" + file + "')" : "SELECT count(pg_read_file('" + file + "'))";
        VERIFY_CONTAINS(outcomeOfReading(engine_, "SELECT 1", sql), duckdb ? "disabled" : "permission denied");
    }

    void aSettingThatItLacksCostsOnlyItsCell() {
        const Result result = resultOf({"run.engine=" + engine_.toStdString() + ",sqlite", "run.os_cache=cold"});
        VERIFY_CONTAINS(outcomeOf(result), "run.os_cache is for SQLite alone");
        QCOMPARE(result.cells[1].status, Status::Completed);
    }

    void itsAbsenceSaysWhatToInstallAndCostsOnlyItsCell() {
        const TemporaryFolder empty;
        const Variable elsewhere(engine_ == "duckdb" ? "PRAGMASCOPE_DUCKDB" : "PRAGMASCOPE_POSTGRES", empty.path());
        const Result result = resultOf({"run.engine=" + engine_.toStdString() + ",sqlite"});
        VERIFY_CONTAINS(outcomeOf(result), "is not at " + empty.path().string());
        QCOMPARE(result.cells[1].status, Status::Completed);
    }

    void stopEndsAStatementThatWouldRunOn() {
        const std::string endless = "WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT 1 FROM t) "
                                    "UPDATE counter SET n = (SELECT count(*) FROM t)";
        ExperimentRun run(shopOn(engine_, {"groups.main.do=mine"},
                                 fmt::format("mine = {{ sql = 'UPDATE counter SET n = 0', postgres_sql = '{0}', "
                                             "duckdb_sql = '{0}' }}",
                                             endless)),
                          {});
        run.start();
        QVERIFY(measures(run, 0));
        run.stop();
        QVERIFY(ends(run));
        QCOMPARE(outcomeOf(run.result()), "cancelled"s);
        QCOMPARE(scratchFoldersIn(), 0);
    }

private: // NOLINT(readability-redundant-access-specifiers): moc would take it for a slot
    QString engine_;
};

const RegisterSuite<PortedTest> portedTest;

} // namespace pragmascope::test

#include "ported_test.moc"
