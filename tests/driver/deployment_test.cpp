// Requests, scripts, modelled disks and the shared cache, on the real engine.

#include "core/driver/live_run.h"
#include "core/experiment_files/experiment_writer.h"
#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/sql/own_sql.h"
#include "core/summaries/answer.h"
#include "core/summaries/captions.h"
#include "core/toml/toml_document.h"
#include "tests/driver/preset_runs.h"

#include <fmt/core.h>

namespace pragmascope::test {
namespace {

Experiment shopWith(const std::string& more, const Overrides& overrides = {}) {
    return overridden(readExperiment(R"x(
        dataset.sql = """CREATE TABLE users(id INTEGER PRIMARY KEY); INSERT INTO users VALUES (1), (2);
                         CREATE TABLE orders(id INTEGER PRIMARY KEY, user REFERENCES users ON DELETE CASCADE);
                         INSERT INTO orders VALUES (1, 1)"""
        run = { duration = "1h", warmup = 0 }
        pragmas = { journal_mode = "wal", synchronous = "off", busy_timeout = 60000, foreign_keys = true }
        operations.look.sql = "SELECT * FROM users"
        operations.order.sql = "INSERT INTO orders(user) VALUES (2)"
        operations.bad.sql = "INSERT INTO orders(user) VALUES (99)"
        checks.orders = { sql = "SELECT count(*) FROM orders", grows_by = "order" }
        )x" + more,
                                     "shop.toml"),
                      overrides);
}

Experiment migrationOf(const std::string& script, const Overrides& overrides = {}) {
    return shopWith("groups.migration = { do = 'migrate', count = 1 }\noperations.migrate.script = " +
                        tomlString(script),
                    overrides);
}

} // namespace

class DeploymentTest : public QObject {
    Q_OBJECT

private slots:
    void eachStepIsATransactionAndTheRequestOneOperation_data() {
        QTest::addColumn<QString>("connection");
        QTest::addColumn<int>("connects");
        QTest::newRow("own") << "own" << 0;
        QTest::newRow("one for each request") << "per-operation" << 20;
        QTest::newRow("queued") << "queued-writes" << 0;
    }
    void eachStepIsATransactionAndTheRequestOneOperation() {
        QFETCH(const QString, connection);
        QFETCH(const int, connects);
        const Result result = runToTheEnd(
            shopWith(R"x(
            operations.page.steps = ["Look", "pair", "look"]
            operations.pair.steps = ["order", "order"]
            groups.app = { processes = 2, threads = 3, pool = 2, do = "page", count = 20, work = "1ms" })x",
                     {"groups.app.connection=" + connection.toStdString(), "pragmas.wal_autocheckpoint=0"}));
        QCOMPARE(outcomeOf(result), "completed"s);
        const Tally app = tallyOf(result, "app");
        QCOMPARE(app.successes, 20);
        QCOMPARE(app.commits, 40);
        QCOMPARE(app.rowsReturned, 80);
        QCOMPARE((*app.probe)[ProbeCount::Transactions], 80);
        QCOMPARE((*app.probe)[ProbeCount::Connects], connects);
        QVERIFY(app.service.percentile(0.01) > 990us);
        QCOMPARE(result.cells[0].checks().at(0).found, 40);
        VERIFY_CONTAINS(answerOf(result)->sentence, "requests a second");
    }

    void aFailedStepEndsItsRequestAndKeepsWhatWasCommitted() {
        const Result result = runToTheEnd(shopWith(R"x(
            operations.page.steps = ["order", "bad", "order"]
            groups.app = { do = "page", count = 5 })x"));
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(tallyOf(result, "app").failures.at(0).count, 5);
        VERIFY_CONTAINS(tallyOf(result, "app").failures[0].message, "FOREIGN KEY");
        QCOMPARE(tallyOf(result, "app").commits, 5);
        QCOMPARE(result.cells[0].checks().at(0).found, 5);
    }

    void aPoolOfOneServesOneAtATimeAndItsWaitIsStored() {
        const Result result =
            runToTheEnd(shopWith("groups.app = { threads = 4, pool = 1, do = 'order', count = 20, hold = '5ms' }"));
        QCOMPARE(outcomeOf(result), "completed"s);
        const Tally app = tallyOf(result, "app");
        QCOMPARE(app.busyWaits, 0);
        QVERIFY(result.cells[0].measured() >= 100ms);
        QVERIFY(app.probe->time[TimeUse::PoolWait] > 0s);
        const Result stored = readResult(resultJson(result), "stored");
        QCOMPARE(tallyOf(stored, "app").probe->time[TimeUse::PoolWait], app.probe->time[TimeUse::PoolWait]);
        QCOMPARE(stored.cells[0].trials[0].points[0].groups[0].observed->time,
                 result.cells[0].trials[0].points[0].groups[0].observed->time);
    }

    void inLivePlayAMigrationThatIsYetToBeginIsNoShortfall() {
        const Experiment experiment = migrationOf("ANALYZE", {"groups.migration.start=50min", "run.duration=1h"});
        LiveRun play(experiment, cellsOf(experiment).front(), {});
        play.start();
        QVERIFY(measures(play, 0));
        QVERIFY(!hasFinding(play.result(), 0, FindingKind::CountNotReached));
        play.stop();
        QVERIFY(ends(play));
        QVERIFY(!hasFinding(play.result(), 0, FindingKind::CountNotReached));
    }

    void badRequestsAndScriptsAreRefused() {
        const auto refusal = [](const std::string& more) {
            return refusalOf([&] { shopWith("groups.app.do = 'look'\n" + more); });
        };
        VERIFY_CONTAINS(refusal("operations.a.steps = ['a']"), "its steps lead back to itself: a → a");
        VERIFY_CONTAINS(refusal("operations.a.steps = ['look', 'b']\noperations.b.steps = ['a']"), "a → b → a");
        VERIFY_CONTAINS(refusal("operations.a.steps = []"), "from 1 to 256 operations");
        VERIFY_CONTAINS(refusal("operations.a.steps = ['lok']"), "did you mean");
        VERIFY_CONTAINS(refusal("operations.a = { steps = ['look'], sql = 'SELECT 1' }"), "stands alone");
        VERIFY_CONTAINS(refusal("operations.a.steps = ['b']\noperations.b.script = 'VACUUM'"), "cannot be a step");
        VERIFY_CONTAINS(
            refusal(
                "operations.a.steps = ['order']\ngroups.b.do = 'a'\nchecks.c = { sql = 'SELECT 1', grows_by = 'a' }"),
            "Name the step that writes");
        VERIFY_CONTAINS(refusalOf([] {
                            return makeScript("migrate",
                                              {"DEBUG DELETE FROM b\n   (0.4ms)  ALTER TABLE \"a\" ADD \"b\"\n"});
                        }),
                        "only a whole migration");
        std::string doubling = "operations.n0.steps = ['look']\n";
        for (int level = 1; level < 60; ++level) {
            doubling += fmt::format("operations.n{0}.steps = ['n{1}', 'n{1}']\n", level, level - 1);
        }
        VERIFY_CONTAINS(refusal(doubling), "more than the limit of 256");
        VERIFY_CONTAINS(refusal("operations.a.script = 'BEGIN; DELETE FROM users'"), "has no COMMIT");
        VERIFY_CONTAINS(refusal("operations.a.script = \"ATTACH 'x' AS y\""), "ATTACH is not allowed");
        VERIFY_CONTAINS(refusal("operations.a.script = 'DELETE FROM users WHERE id = ?'"), "put a value in place of");
        VERIFY_CONTAINS(refusal("operations.a.script = '-- nothing'"), "no SQL statement");
    }

    void requestsAndScriptsAreWrittenAsTheyWereRead() {
        const Experiment experiment = shopWith(
            "operations.a.steps = ['look', 'order']\noperations.b.script = \"BEGIN;\\nCOMMIT;\"\ngroups.app.do = 'a'");
        QVERIFY(readExperiment(writeExperiment(experiment), "again") == experiment);
    }

    // With foreign keys on, dropping the old table would delete the order that the check counts.
    void aRebuildRunsAsWrittenAndLeadsWithItsLength() {
        const Result result = runToTheEnd(migrationOf(R"x(PRAGMA foreign_keys = OFF;
            BEGIN;
            --
            -- Add field name to user
            --
            CREATE TABLE "new__users" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" text NOT NULL);
            INSERT INTO "new__users" ("id", "name") SELECT "id", '' FROM "users";
            DROP TABLE "users";
            ALTER TABLE "new__users" RENAME TO "users";
            COMMIT;
            CREATE INDEX by_name ON users(name);)x"));
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(tallyOf(result, "migration").commits, 2);
        QVERIFY(answerOf(result)->sentence.starts_with("The migration took "));
        QCOMPARE(titleOf(result, result.experiment.headlineMetric()), "Length"s);
    }

    void aMigrationThatBreaksTheApplicationSaysSo() {
        const Result result = runToTheEnd(shopWith(R"x(
            groups.migration = { do = "migrate", count = 1, end_after = "600ms" }
            groups.app = { do = "look", rate = 200 }
            operations.migrate.script = "ALTER TABLE users RENAME TO people")x"));
        VERIFY_CONTAINS(answerOf(result)->sentence, "were still failing when the trial ended");
    }

    void aScriptThatFailsHalfwayReportsItsLine_data() {
        QTest::addColumn<QString>("third");
        QTest::addColumn<QString>("message");
        QTest::newRow("while preparing") << "DROP TABLE missing" << "no such table: missing";
        QTest::newRow("while running") << "INSERT INTO users VALUES (1)" << "UNIQUE constraint failed";
        QTest::newRow("at the guard") << "PRAGMA writable_schema = ON" << "not allowed";
    }
    void aScriptThatFailsHalfwayReportsItsLine() {
        QFETCH(const QString, third);
        QFETCH(const QString, message);
        const Result result =
            runToTheEnd(migrationOf("BEGIN;\nDELETE FROM orders; -- undone\n" + third.toStdString() + ";\nCOMMIT;",
                                    {"groups.migration.processes=1"}));
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(answerOf(result)->sentence.starts_with("The migration failed at line 3 with SQLITE_"));
        VERIFY_CONTAINS(findingsOf(result, result.cells[0]).at(0).text(), message.toStdString());
        QCOMPARE(tallyOf(readResult(resultJson(result), "stored"), "migration").failures.at(0).line, 3);
    }

    void aRailsLogIsAScriptWithItsLines() {
        const OperationSpec script = makeScript(
            "migrate",
            {"Migrating to AddName (20240101000000)\n"
             "  \x1b[1m\x1b[36mTRANSACTION (0.1ms)\x1b[0m  \x1b[1m\x1b[35mBEGIN immediate TRANSACTION\x1b[0m\n"
             "   (0.4ms)  ALTER TABLE \"users\" ADD \"name\" varchar\n"
             "  ↳ db/migrate/20240101000000_add_name.rb:3:in `change'\n"
             "  ActiveRecord::SchemaMigration Create (0.1ms)  INSERT INTO \"schema_migrations\" (\"version\") VALUES "
             "(?)  [[\"version\", \"2024\"]]\n"
             "  TRANSACTION (0.2ms)  COMMIT TRANSACTION\n"});
        QCOMPARE(
            script.sql.at(0).text,
            "\nBEGIN immediate TRANSACTION;\nALTER TABLE \"users\" ADD \"name\" varchar;\n\n\nCOMMIT TRANSACTION;\n"s);
        QCOMPARE(statementOnLine(script.sql[0].text, 3), "ALTER TABLE \"users\" ADD \"name\" …"s);
    }

    void aTrialEndsAfterItsMigrationAndTellsWhatFailedBehindIt() {
        const Result result = runToTheEnd(shopWith(R"x(
            groups.app = { do = "order", rate = 500, pragmas.busy_timeout = 0 }
            groups.migration = { processes = 1, do = "slow", count = 1, end_after = "50ms" }
            operations.slow.script = """BEGIN IMMEDIATE; CREATE TABLE n AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL
                                        SELECT i + 1 FROM n LIMIT 1000000) SELECT i FROM n; COMMIT""")x"));
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(tallyOf(result, "app").errors() > 0);
        VERIFY_CONTAINS(answerOf(result)->sentence, "writes failed");
        VERIFY_CONTAINS(answerOf(result)->details, "The WAL grew to ");
    }

    void everySyncTakesAtLeastTheModelsTime() {
        const Result result = runToTheEnd(shopWith(
            "groups.app = { processes = 1, do = 'order', count = 5 }",
            {"pragmas.journal_mode=wal,delete", "pragmas.synchronous=extra", "run.disk=hdd", "run.sync_time=3ms"}));
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(result.environment.syncTime > 0s);
        QVERIFY(tallyOf(result, "app", 0).service.percentile(0.01) > 2970us);
        const Tally rollback = tallyOf(result, "app", 1);
        QCOMPARE(rollback.probe->syncs(), 25);
        QVERIFY(rollback.service.percentile(0.01) > 5 * 2970us);
        VERIFY_CONTAINS(describeConditions(result), "modelled disk: 3 ms a sync");
        VERIFY_CONTAINS(describeSettings(result), "modelled disk: 3 ms a sync");
    }

    void onlyAReadThatMissesTheOsCacheIsDelayed() {
        const Result result =
            runToTheEnd(shopWith("groups.app = { do = 'look', count = 1, connection = 'per-operation' }",
                                 {"run.os_cache=bypass,warm", "run.read_time=20ms", "pragmas.journal_mode=delete"}));
        QCOMPARE(outcomeOf(result), "completed"s);
        const Tally bypassed = tallyOf(result, "app", 0);
        QVERIFY(bypassed.latency.longest() >= 20ms * (*bypassed.probe)[ProbeCount::DatabaseReads]);
        QVERIFY(hasFinding(result, 1, FindingKind::DiskNotModelled));
    }

    void aDiskCannotBeMadeFaster() {
        const Result result = runToTheEnd(shopWith("groups.app = { do = 'order', count = 1 }", {"run.sync_time=1ns"}));
        QVERIFY(hasFinding(result, 0, FindingKind::DiskNotModelled));
    }

    void aSharedCacheFailsWithLockedAndIsExplained() {
        const auto locked = [](const Result& result) { return tallyOf(result, "app", 1).errors() > 0; };
        const Result result = onceArisen("shared-cache", {"pragmas.wal_autocheckpoint=0"}, locked);
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(tallyOf(result, "app", 0).errors(), 0);
        QCOMPARE(tallyOf(result, "app", 1).failures.at(0).code, "SQLITE_LOCKED_SHAREDCACHE"s);
        QVERIFY(hasFinding(result, 1, FindingKind::SharedCacheLocked));
    }

    void aSwitchToWalFailsAtOnceBesideAWriter() {
        const Result result = onceArisen(
            200ms,
            [](std::chrono::milliseconds span) {
                return runToTheEnd(shopWith(R"x(
                groups.app = { do = "order", count = 1 }
                groups.migration = { processes = 1, do = "switch", count = 1 }
                operations.switch.script = "PRAGMA journal_mode = WAL")x",
                                            {"pragmas.journal_mode=delete", timeSetting("groups.app.hold", 2 * span),
                                             timeSetting("groups.migration.start", span)}));
            },
            [](const Result& each) { return tallyOf(each, "migration").errors() > 0; });
        QCOMPARE(tallyOf(result, "migration").failures.at(0).atOnce(), 1);
        VERIFY_CONTAINS(findingsOf(result, result.cells[0]).at(0).text(), "whatever the busy timeout");
    }
};

const RegisterSuite<DeploymentTest> deploymentTest;

} // namespace pragmascope::test

#include "deployment_test.moc"
