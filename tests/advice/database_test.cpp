#include "core/advice/schema_operations.h"
#include "core/advice/starter.h"
#include "core/advice/user_database.h"
#include "core/datasets/dataset_cache.h"
#include "core/datasets/original.h"
#include "core/datasets/working_copy.h"
#include "core/experiment/experiment_reader.h"
#include "core/experiment/experiment_writer.h"
#include "core/experiment/presets.h"
#include "core/support/random.h"
#include "tests/driver/running.h"

#include <sqlite3.h>
#include <unistd.h>

#include <thread>

namespace fs = std::filesystem;

namespace pragmascope::test {
namespace {

constexpr std::string_view awkwardSchema = R"sql(
CREATE TABLE "Größe ""x"""("order" INTEGER PRIMARY KEY, "名前" TEXT NOT NULL UNIQUE, "a.b" REAL, twice AS ("a.b" * 2));
CREATE TABLE pairs(code TEXT, day INT, n INT CHECK (n >= 0), PRIMARY KEY (code, day)) WITHOUT ROWID;
CREATE TABLE links(one REFERENCES "Größe ""x""", other REFERENCES "Größe ""x""", note, PRIMARY KEY (one, other));
CREATE TABLE empty(id INTEGER PRIMARY KEY, body TEXT NOT NULL);
CREATE INDEX by_n ON pairs(n);
CREATE VIEW big AS SELECT * FROM pairs WHERE n > 5;
CREATE VIRTUAL TABLE words USING fts5(body);
CREATE TRIGGER indexed AFTER INSERT ON pairs BEGIN INSERT INTO words VALUES (new.code || ' "and" more'); END;
WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c LIMIT 300) INSERT INTO "Größe ""x""" SELECT i * 3, 'secret' || i, i FROM c;
INSERT INTO pairs SELECT 'secret' || "order" % 40, "order", "order" % 9 FROM "Größe ""x""";
INSERT INTO links SELECT "order", 3, "order" % 5 FROM "Größe ""x""";
)sql";

const JobMonitor unwatched = [](const Progress&) {};

fs::path made(const TemporaryFolder& folder, const std::string& sql) {
    fs::path file = folder / "my data?.db";
    sqlite::Connection(file, sqlite::OpenMode::Create).execute("PRAGMA synchronous = OFF;" + sql);
    return file;
}

/// Takes a file as far as `pragmascope init` does.
struct Opened {
    explicit Opened(const fs::path& file) : database(file, {}) {
        QObject::connect(&database, &UserDatabase::failed,
                         [this](const Failed& failure) { refusal = failure.message; });
        database.describe([this] {
            database.survey([this] {
                proposals = proposalsFor(*database.schema());
                database.attempt(Task::Rehearse, proposals.operations(),
                                 [this](const auto& attempts) { proposals.keepThoseThatWorked(attempts); });
            });
        });
        settle();
    }

    void settle() const {
        std::ignore = eventually([this] { return !database.busy(); });
    }
    std::string notes() const { return std::accumulate(proposals.notes.begin(), proposals.notes.end(), refusal); }
    Experiment starter(Complaint complaint = Complaint::None, const Overrides& more = {}) const {
        const std::string toml = writeExperiment(starterFor(database.source(), proposals, complaint));
        return overridden(overridden(readExperiment(toml, "starter"), {"run.duration=300ms", "run.warmup=0"}), more);
    }

    UserDatabase database;
    Proposals proposals;
    std::string refusal;
};

std::int64_t failuresIn(const Result& result) {
    std::int64_t failures = 0;
    for (std::size_t group = 0; group < result.experiment.groups.size(); ++group) {
        failures += result.cells[0].figures(group).value().tally.errors();
    }
    return failures;
}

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
            Complaint::None, {"pragmas.foreign_keys=on", "pragmas.synchronous=off", "groups.writer.rate=300"});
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
        QCOMPARE(result.experiment.groups.size(), 2);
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

    void aComplaintIsReproduced() {
        const TemporaryFolder folder;
        const Opened opened(made(folder, std::string(awkwardSchema)));
        const auto firstFailure = [&](Complaint complaint) {
            const Result result =
                runToTheEnd(opened.starter(complaint, {"run.duration=1500ms", "pragmas.journal_mode=wal"}));
            return result.cells[0].figures(result.groupIndex("writer")).value().tally.failures.at(0);
        };
        QVERIFY(firstFailure(Complaint::LockedAtOnce).atOnce() > 0);
        QCOMPARE(firstFailure(Complaint::LockedAfterTimeout).atOnce(), 0);
        for (const Complaint complaint : {Complaint::GrowingWal, Complaint::SlowReads}) {
            QCOMPARE(outcomeOf(runToTheEnd(opened.starter(complaint))), "completed"s);
        }
    }

    void aLiveWalGivesOneCommittedStateAndItsChangeIsNoticed() {
        const TemporaryFolder folder;
        const fs::path file = made(folder, "PRAGMA journal_mode = WAL; CREATE TABLE t(n, body); CREATE TABLE u(n)");
        sqlite::Connection owner(file);
        owner.execute(
            "PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 0; WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL "
            "SELECT i + 1 FROM c LIMIT 3000) INSERT INTO t SELECT i, zeroblob(4000) FROM c; INSERT INTO u SELECT n "
            "FROM t");
        std::optional<std::jthread> writer([&](const std::stop_token& stop) {
            for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms)) {
                owner.execute("BEGIN; INSERT INTO t VALUES (0, 0); INSERT INTO u VALUES (0); COMMIT");
            }
        });
        Opened opened(file);
        writer.reset();
        const auto rowsOf = [&](const char* table) { return opened.database.schema()->table(table)->rows.value(); };
        QVERIFY(rowsOf("t") >= 3000 && rowsOf("t") == rowsOf("u"));

        const auto isOutdated = [&] {
            opened.database.describe();
            opened.settle();
            return opened.database.outdated();
        };
        opened.database.survey([] {});
        opened.settle();
        QVERIFY(!isOutdated());
        const auto written = fs::last_write_time(file);
        owner.execute("UPDATE u SET n = 7 WHERE rowid = 1");
        QVERIFY(isOutdated() && fs::last_write_time(file) == written);
    }

    void whatACrashLeftIsRecoveredInTheCopyAlone() {
        for (const auto& [mode, side] : {std::pair("wal", "-wal"), {"delete", "-journal"}}) {
            const TemporaryFolder folder;
            const TemporaryFolder crashed;
            const fs::path file = made(folder, "PRAGMA journal_mode = "s + mode);
            sqlite::Connection owner(file);
            owner.execute("PRAGMA cache_size = 2; CREATE TABLE t(body); INSERT INTO t VALUES (1); BEGIN; INSERT INTO t "
                          "VALUES (zeroblob(99999))");
            fs::copy_file(file, crashed / "x.db");
            fs::copy_file(file.string() + side, crashed / ("x.db"s + side));
            const std::string before = contentOf(crashed / "x.db");
            QCOMPARE(Opened(crashed / "x.db").database.schema().value().table("t")->rows, 1);
            QVERIFY(contentOf(crashed / "x.db") == before && entriesIn(crashed.path()) == 2);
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

    void aDumpWithVirtualTablesIsRestored() {
        const TemporaryFolder folder;
        const fs::path file = made(
            folder, std::string(awkwardSchema) +
                        R"(CREATE VIRTUAL TABLE "a map" USING rtree(id, x, y); INSERT INTO "a map" VALUES (1, 2, 3))");
        QProcess shell;
        shell.setStandardOutputFile((folder / "dump.sql").c_str());
        shell.start("sqlite3", {file.c_str(), ".dump"});
        if (!shell.waitForFinished()) {
            QSKIP("there is no sqlite3 shell");
        }
        const Opened opened(folder / "dump.sql");
        QCOMPARE(opened.notes(), ""s);
        QCOMPARE(opened.database.schema()->table("words")->rows, 300);
        QCOMPARE(opened.database.schema()->table("a map")->rows, 1);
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
        QCOMPARE(outcomeOf(runToTheEnd(opened.starter(Complaint::None, {"run.rounds=2", "run.duration=50ms"}))),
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

const RegisterSuite<UserDatabaseTest> registered;

} // namespace pragmascope::test

#include "database_test.moc"
