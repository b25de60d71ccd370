// A file from a stranger is safe to run.

#include "core/datasets/script.h"
#include "core/operations/inspector.h"
#include "core/protocol/pragma_table.h"
#include "core/sqlite/guard.h"
#include "core/support/spelling.h"
#include "core/toml/toml_document.h"
#include "tests/driver/running.h"

#include <set>

namespace pragmascope::test {
namespace {

constexpr auto endlessRows = "WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c) ";

// The operation is on line 2 and the dataset on line 3.
Result runOf(const std::string& operation, const Overrides& overrides = {},
             const std::string& dataset = "CREATE TABLE t(a)", const std::string& more = "") {
    const std::string toml = "run = { duration = '100ms', warmup = 0 }\noperations.q.sql = " + tomlString(operation) +
                             "\ndataset.sql = " + tomlString(dataset) +
                             "\noperations.fine.sql = 'SELECT 1'\ngroups.g.do = 'q'\n" + more;
    return runToTheEnd(overridden(readExperiment(toml, "theirs.toml"), overrides));
}

void noMonitor(const Progress& /*progress*/) {}

} // namespace

class StrangersTest : public QObject {
    Q_OBJECT

private slots:
    void aBadStatementIsRefusedBeforeAnyTrial() {
        const Result result = runOf("SELECT 1;\nSELECT a,\n  b FROM t", {"groups.g.do=fine,q"});
        QVERIFY(result.refused && result.cells[0].trials.empty());
        QCOMPARE(result.error, "theirs.toml:5: operation \"q\": no such column: b"s);
        VERIFY_CONTAINS(runOf("SELECT :a", {}, "CREATE TABLE t(a)", "operations.q.params.a = 'column(t, b)'").error,
                        "theirs.toml:6: operation \"q\", :a: no such column: t.b");
        VERIFY_CONTAINS(runOf("SELECT 1", {}, "CREATE TABLE t(a)",
                              "checks.c = { sql = 'DELETE FROM t RETURNING a', grows_by = 'q' }")
                            .error,
                        "theirs.toml:6: check \"c\": it must be a single query");
    }

    void whatCouldNeverWorkIsRefusedToo() {
        const Result empty = runOf("SELECT :a", {}, "CREATE TABLE t(a); INSERT INTO t VALUES (NULL)",
                                   "operations.q.params.a = 'column(t, a)'");
        QVERIFY(empty.refused);
        VERIFY_CONTAINS(empty.error, "t.a holds no value to draw");
        VERIFY_CONTAINS(runOf("SELECT 1", {}, "SELECT 1", "checks.c = { sql = 'SELECT 1.5', grows_by = 'q' }").error,
                        "must give a whole number");
    }

    void noSqlReachesAnotherFileOrNativeCode() {
        const TemporaryFolder folder;
        const std::string file = "'" + (folder / "other.sqlite").string() + "'";
        for (const std::string& sql : std::vector<std::string>{
                 "ATTACH " + file + " AS o", "ATTACH '' || " + file + " AS o", "VACUUM INTO " + file,
                 "SELECT load_extension(" + file + ")", "SELECT FTS3_TOKENIZER('simple')",
                 "PRAGMA temp_store_directory = '" + folder.path().string() + "'", "PRAGMA writable_schema = ON",
                 "PRAGMA hard_heap_limit = 1", "CREATE VIRTUAL TABLE v USING dbstat"}) {
            const Result asScript = runOf("SELECT 1", {}, "CREATE TABLE t(a); " + sql);
            VERIFY_CONTAINS(asScript.error, "theirs.toml:3: the dataset's SQL: ");
            VERIFY_CONTAINS(asScript.error, "not allowed");
            std::string asOperation;
            const std::string byTheReader = refusalOf([&] { asOperation = runOf(sql).error; });
            VERIFY_CONTAINS(asOperation + byTheReader, "not allowed");
        }
        QCOMPARE(entriesIn(folder.path()), 0);
    }

    void anOperationCannotChangeWhatIsUnderTest() {
        VERIFY_CONTAINS(runOf("PRAGMA busy_timeout = 1").error, "Set pragmas under [pragmas]");
        VERIFY_CONTAINS(runOf("PRAGMA wal_checkpoint(TRUNCAT)").error, "unknown checkpoint mode TRUNCAT");
    }

    void ordinarySchemasAreNotHindered() {
        const Result result =
            runOf(R"(INSERT INTO t VALUES ('{"x": "word"}'); SELECT * FROM words('word'))",
                  {"groups.g.count=5", "run.duration=50s", "pragmas.journal_mode=off"},
                  "CREATE TABLE t(a); CREATE INDEX i ON t(a ->> 'x');"
                  "CREATE VIRTUAL TABLE words USING fts5(w); CREATE VIRTUAL TABLE r USING rtree(i, a, b);"
                  "CREATE TRIGGER g AFTER INSERT ON t BEGIN INSERT INTO words VALUES (new.a ->> 'x'); END;"
                  "ANALYZE; VACUUM");
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(result.cells[0].figures(0)->tally.successes, 5);
    }

    void anEndlessStatementEndsWithTheTrial() {
        for (const std::string& sql :
             {endlessRows + "SELECT max(i) FROM c"s, "INSERT INTO t VALUES (1);"s + endlessRows + "SELECT i FROM c"}) {
            const Result result =
                runOf(sql, {"groups.g.connection=own,per-operation,queued-writes", "run.duration=300ms"},
                      "CREATE TABLE t(a)", "checks.c = { sql = 'SELECT count(*) FROM t', grows_by = 'q' }");
            QCOMPARE(outcomeOf(result), "completed"s);
            for (const CellResult& cell : result.cells) {
                QCOMPARE(cell.figures(0)->tally.successes + cell.figures(0)->tally.errors(), 0);
            }
        }
    }

    void anEndlessCheckOrScriptMeetsItsDeadline() {
        const TemporaryFolder folder;
        const JobMonitor monitor = noMonitor;
        const Sql endless{endlessRows + "SELECT max(i) FROM c"s};
        sqlite::Connection connection(folder / "test.sqlite", sqlite::OpenMode::Create);
        VERIFY_CONTAINS(
            refusalOf([&] { Inspector(connection, monitor, Phase::Checking, 30ms).valueOf({"c", endless, ""}); }),
            "stopped at the limit of 30 ms");
        VERIFY_CONTAINS(
            refusalOf([&] { runScript(connection, {.sql = endless}, {folder / "test.sqlite", {}}, monitor, 30ms); }),
            "added no data for 30 ms");
    }

    void eatingMemoryFailsOnlyThatCell() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("a sanitizer's allocator ends the process instead of failing");
#endif
        const Result result =
            runOf("SELECT length(randomblob(300000000))",
                  {"groups.g.do=q,fine", "run.memory_limit=64MB", "groups.g.count=1", "run.duration=50s"});
        VERIFY_CONTAINS(result.cells[0].error(), "out of memory in the operation \"q\", at the limit of 64 MB");
        QCOMPARE(result.cells[1].status, Status::Completed);
    }

    void fillingTheDiskEndsAtItsLimit() {
        const std::string rows = "SELECT i, zeroblob(2000) || '' FROM c";
        const Overrides limited{"run.disk_limit=8MB", "run.duration=50s"};
        const std::string blobs = endlessRows + "INSERT INTO t SELECT zeroblob(2000) FROM c"s;
        QVERIFY(runOf(blobs, limited).cells[0].reachedDiskLimit());
        VERIFY_CONTAINS(runOf("SELECT 1", limited, "CREATE TABLE t(a);" + blobs).error,
                        "passed the disk limit of 8 MB");
        // A sort spills into a temporary file that has no name.
        QVERIFY(runOf(endlessRows + rows + " ORDER BY -i", limited).cells[0].reachedDiskLimit());
        QCOMPARE(scratchFoldersIn(), 0);
    }

    void theGuardAllowsExactlyThesePragmas() {
        sqlite::Connection connection("guarded", sqlite::OpenMode::Memory);
        std::set<std::string> names;
        for (sqlite::Statement rows = connection.prepare("PRAGMA pragma_list"); rows.nextRow();) {
            names.insert(rows.textAt(0));
        }
        for (const PragmaSpec& pragma : allPragmas()) {
            names.emplace(pragma.name);
            QCOMPARE(findPragma(pragma.name), &pragma); // A second row of that name would never be read.
        }
        sqlite::Guard guard(connection, sqlite::SqlSource::Operation);
        std::string harmless;
        std::string onlyRead;
        for (const std::string& name : names) {
            std::string refusal;
            try {
                connection.prepare("PRAGMA " + uppercase(name) + " = 0");
            } catch (const sqlite::Error& error) {
                refusal = guard.explain(error);
            }
            if (!refusal.ends_with("is unknown or not allowed")) {
                (refusal.find("cannot be set here") == std::string::npos ? harmless : onlyRead) += name + " ";
            }
        }
        QCOMPARE(
            harmless,
            "analysis_limit application_id data_version defer_foreign_keys foreign_key_check foreign_key_list freelist_count incremental_vacuum index_info index_list index_xinfo integrity_check optimize page_count quick_check shrink_memory table_info table_list table_xinfo user_version wal_checkpoint "s);
        QCOMPARE(
            onlyRead,
            "auto_vacuum automatic_index busy_timeout cache_size cache_spill case_sensitive_like checkpoint_fullfsync encoding foreign_keys fullfsync ignore_check_constraints journal_mode journal_size_limit legacy_alter_table locking_mode mmap_size page_size recursive_triggers secure_delete synchronous temp_store wal_autocheckpoint "s);
    }
};

const RegisterSuite<StrangersTest> strangersTest;

} // namespace pragmascope::test

#include "strangers_test.moc"
