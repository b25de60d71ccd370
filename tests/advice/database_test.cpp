#include "core/datasets/dataset_cache.h"
#include "core/datasets/original.h"
#include "core/datasets/working_copy.h"
#include "core/experiment_files/presets.h"
#include "core/support/random.h"
#include "tests/advice/opened_database.h"

#include <unistd.h>

namespace fs = std::filesystem;

namespace pragmascope::test {
namespace {

const JobMonitor unwatched = [](const Progress&) {};

} // namespace

class UserDatabaseTest : public QObject {
    Q_OBJECT

private slots:
    void anAwkwardSchemaGetsAWorkloadThatRunsWithoutErrors_data() {
        QTest::addColumn<QString>("settings");
        QTest::newRow("plain") << "";
        QTest::newRow("utf-16") << "PRAGMA encoding = 'UTF-16be'; PRAGMA page_size = 512;";
        QTest::newRow("wal") << "PRAGMA page_size = 65536; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL;";
    }

    void anAwkwardSchemaGetsAWorkloadThatRunsWithoutErrors() {
        QFETCH(QString, settings);
        const TemporaryFolder folder;
        const fs::path file = made(folder, settings.toStdString() + std::string(awkwardSchema));
        const std::string before = contentOf(file);
        fs::permissions(folder.path(), fs::perms::owner_read | fs::perms::owner_exec);
        const Opened opened(file);
        QCOMPARE(opened.notes(), ""s);
        QCOMPARE(opened.database.schema()->tables.size(), 6);
        QCOMPARE(opened.database.schema()->table("pairs")->rows, 300);
        const Experiment starter = opened.starter(
            ReportedProblem::None, {"pragmas.foreign_keys=on", "pragmas.synchronous=off", "groups.app.rate=3000"});
        for (const char* name : {"read_pairs", "pairs_by_n", "search_words", "update_links", "edit_pairs",
                                 "insert_pairs", "insert_größe__x_"}) {
            QVERIFY2(std::ranges::count(starter.operations, name, &OperationSpec::name) == 1, name);
        }
        QVERIFY(writeExperiment(starter).find("secret") == std::string::npos);
        const Result result = runToTheEnd(starter);
        fs::permissions(folder.path(), fs::perms::owner_all);
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(failuresIn(result), 0);
        QVERIFY(contentOf(file) == before);
        QCOMPARE(entriesIn(folder.path()), 1);
    }

    void aSchemaWithoutRowsStillGetsOne() {
        const TemporaryFolder folder;
        const Opened opened(made(folder, "CREATE TABLE t(k TEXT PRIMARY KEY, n INT NOT NULL, b BLOB NOT NULL)"));
        const Result result = runToTheEnd(opened.starter());
        VERIFY_CONTAINS(result.experiment.about, "rows are generated for each empty table: t.");
        QVERIFY(!hasFinding(result, 0, FindingKind::NoRows));
        QCOMPARE(failuresIn(result), 0);
    }

    void whatOnlyTheApplicationHasIsNamed() {
        const TemporaryFolder folder;
        const fs::path file = made(
            folder, "CREATE TABLE fine(a, b); CREATE TABLE sorted(a COLLATE nocase UNIQUE); CREATE TABLE made(a, b AS "
                    "(upper(a)));"
                    "INSERT INTO fine VALUES (1, 2); INSERT INTO sorted VALUES ('x'); INSERT INTO made VALUES ('x');"
                    "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(replace(sql, 'nocase', "
                    "'natsort'), 'upper', 'slugify');"
                    "INSERT INTO sqlite_schema VALUES ('table', 'v', 'v', 0, 'CREATE VIRTUAL TABLE v USING vec0(e)')");
        const Opened opened(file);
        for (const char* missing : {"natsort", "slugify", "vec0"}) {
            VERIFY_CONTAINS(opened.notes(), missing);
        }
        QCOMPARE(failuresIn(runToTheEnd(opened.starter())), 0);
    }

    void aCollationThatAPrimaryKeyNeedsIsNamed() {
        const TemporaryFolder folder;
        const Opened opened(made(folder, "CREATE TABLE fine(a); INSERT INTO fine VALUES (1);"
                                         "CREATE TABLE keyed(k TEXT COLLATE nocase PRIMARY KEY) WITHOUT ROWID;"
                                         "CREATE VIEW seen AS SELECT * FROM keyed; PRAGMA writable_schema = ON;"
                                         "UPDATE sqlite_schema SET sql = replace(sql, 'nocase', 'natsort')"));
        for (const char* name : {"keyed", "seen"}) {
            QCOMPARE(opened.database.schema()->table(name)->problem, "no such collation sequence: natsort"s);
        }
        Experiment experiment = opened.starter();
        experiment.operations.front().sql = {{"SELECT * FROM keyed WHERE k = :key"}};
        VERIFY_CONTAINS(runToTheEnd(experiment).error, "no such collation sequence: natsort");
    }

    void aSchemaOfALaterSqliteIsNotCalledDamage() {
        const TemporaryFolder folder;
        VERIFY_CONTAINS(Opened(made(folder, "CREATE TABLE t(a); PRAGMA writable_schema = ON;"
                                            "UPDATE sqlite_schema SET sql = sql || ' SOME FUTURE OPTION'"))
                            .refusal,
                        "from a later SQLite");
    }

    void aComplaintIsReproduced() {
        const TemporaryFolder folder;
        const Opened opened(made(folder, std::string(awkwardSchema)));
        const auto firstFailure = [&](ReportedProblem problem) {
            const Result result =
                runToTheEnd(opened.starter(problem, {"run.duration=1500ms", "pragmas.journal_mode=wal"}));
            return result.cells[0].figures(result.groupIndex("writer")).value().tally.failures.at(0);
        };
        QVERIFY(firstFailure(ReportedProblem::LockedAtOnce).atOnce() > 0);
        QCOMPARE(firstFailure(ReportedProblem::LockedAfterTimeout).atOnce(), 0);
        for (const ReportedProblem problem : {ReportedProblem::GrowingWal, ReportedProblem::SlowReads}) {
            QCOMPARE(outcomeOf(runToTheEnd(opened.starter(problem))), "completed"s);
        }
    }

    void aBadFileIsRefusedWithItsCause() {
        const TemporaryFolder folder;
        const fs::path good = made(folder, std::string(awkwardSchema));
        const std::string whole = contentOf(good);
        std::string noise(8192, 0);
        std::ranges::generate(noise, [random = Random(1)]() mutable { return static_cast<char>(random.next()); });
        for (const auto& [bytes, cause] : {std::pair(""s, "it is empty"),
                                           {"a,b\n1,2\n", "it is text"},
                                           {noise, "encrypted"},
                                           {whole.substr(0, whole.size() / 2), "is damaged"},
                                           {std::string(whole).replace(8192, 8192, noise), "is damaged"}}) {
            writeFile(folder / "bad.db", bytes);
            VERIFY_CONTAINS(Opened(folder / "bad.db").refusal, cause);
        }
        VERIFY_CONTAINS(Opened(folder / "none.db").refusal, "No such file");
        sqlite::Connection owner(good);
        owner.execute("BEGIN EXCLUSIVE");
        VERIFY_CONTAINS(Opened(good).refusal, "is locked");
    }

    void anotherLayoutIsRebuiltFromTheSnapshot() {
        const TemporaryFolder folder;
        const fs::path file = made(folder, "PRAGMA journal_mode = WAL;" + std::string(awkwardSchema));
        const fs::path rebuilt =
            cachedDataset({.pageSize = 16'384, .autoVacuum = "incremental", .file = file}, unwatched);
        QVERIFY(Original(rebuilt).walMode());
        sqlite::Connection copy(rebuilt, sqlite::OpenMode::Immutable);
        QCOMPARE(copy.queryInteger("PRAGMA page_size"), 16'384);
        QCOMPARE(copy.queryInteger("PRAGMA auto_vacuum"), 2);
        QCOMPARE(cachedDataset({.pageSize = 4096, .file = file}, unwatched), cachedDataset({.file = file}, unwatched));
    }

    void aFileWithRoomBeyondItsPagesIsCopiedOnce() {
        const TemporaryFolder folder;
        const fs::path file = made(folder, "CREATE TABLE t(n)");
        fs::resize_file(file, fs::file_size(file) + 4096);
        const fs::file_time_type copied = fs::last_write_time(cachedDataset({.file = file}, unwatched));
        QVERIFY(fs::last_write_time(cachedDataset({.file = file}, unwatched)) == copied);
    }

    void aSpareIsTheDatasetByteForByte() {
        const TemporaryFolder folder;
        const fs::path dataset = made(
            folder,
            "PRAGMA page_size = 1024; PRAGMA auto_vacuum = FULL; CREATE TABLE t(n, body); WITH RECURSIVE c(i) AS "
            "(SELECT 1 UNION ALL SELECT i + 1 FROM c LIMIT 700) INSERT INTO t SELECT i, randomblob(100000) FROM c");
        const std::string whole = contentOf(dataset);
        const std::string token = std::to_string(getpid()) + ".0";
        for (const char* work :
             {"UPDATE t SET n = 0 WHERE n % 90 = 1; INSERT INTO t VALUES (0, zeroblob(999999))",
              "DELETE FROM t WHERE n > 680", "PRAGMA journal_mode = WAL; UPDATE t SET body = 1 WHERE n = 5"}) {
            const ScratchFolder scratch(folder.path());
            int copied = 0;
            WorkingCopy copy(dataset, scratch.path(), token, [&](const Progress&) { ++copied; });
            QCOMPARE(copied > 0, std::string_view(work).starts_with("UPDATE"));
            QVERIFY(contentOf(copy.path()) == whole);
            QCOMPARE(fs::status(copy.path()).permissions(), fs::perms::owner_read | fs::perms::owner_write);
            sqlite::Connection(copy.path()).execute(work);
            QVERIFY(copy.keep(unwatched));
        }
        const Opened opened(dataset);
        QCOMPARE(outcomeOf(runToTheEnd(opened.starter(ReportedProblem::None, {"run.rounds=2", "run.duration=50ms"}))),
                 "completed"s);
        QCOMPARE(entriesIn(cacheFolder(), "spare"), 1); // Only the link to ours.
        WorkingCopy::sweep(folder.path());
        QCOMPARE(entriesIn(folder.path(), "spare"), 1);
        WorkingCopy::sweep(cacheFolder(), token);
        QCOMPARE(entriesIn(folder.path(), "spare") + entriesIn(cacheFolder(), "spare"), 0);
    }

    void aScriptThatIsSavedDuringARunChangesNoTrial() {
        const TemporaryFolder folder;
        writeFile(folder / "make.sql", "CREATE TABLE t(n)");
        writeFile(folder / "e.toml",
                  "dataset.script = 'make.sql'\nrun = { duration = '20ms', warmup = 0, rounds = 3 }\n"
                  "operations.read.sql = 'SELECT n FROM t'\ngroups.readers.do = 'read'");
        ExperimentRun run(loadExperiment(folder / "e.toml"), {});
        connect(&run, &Run::cellsChanged, [&] { writeFile(folder / "make.sql", "CREATE TABLE other(n)"); });
        run.start();
        QVERIFY(ends(run));
        QCOMPARE(outcomeOf(run.result()), "completed"s);
    }
};

const RegisterSuite<UserDatabaseTest> userDatabaseTest;

} // namespace pragmascope::test

#include "database_test.moc"
