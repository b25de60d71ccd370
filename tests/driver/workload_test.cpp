#include "core/result_files/result_csv.h"
#include "core/result_files/result_json.h"
#include "core/sql/built_in_operations.h"
#include "core/summaries/detail_tables.h"
#include "core/support/host.h"
#include "tests/driver/running.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pragmascope::test {
namespace {

// Group 0 is `main`, and group 1 is `other`, which is idle. Trials end by their counts, long before the duration.
constexpr std::string_view shop = R"toml(
    dataset.sql = """
        CREATE TABLE counter(n INTEGER);
        INSERT INTO counter VALUES (0);
        CREATE TABLE colours(name);
        INSERT INTO colours VALUES ('red'), (x'00ff'), (2.5), (NULL);
        CREATE TABLE orders(id INTEGER PRIMARY KEY, twin, colour NOT NULL, ref UNIQUE, note, picture, at,
                            CHECK (id = twin AND length(note) = 20 AND length(picture) = 5000 AND at > 1.7e9),
                            CHECK (colour IN ('red', x'00ff', 2.5)));
        CREATE TABLE even(n CHECK (n % 2 = 0));
    """
    run = { duration = "50s", warmup = "1h" }
    pragmas = { journal_mode = "wal", synchronous = "off", busy_timeout = "1h" }
    groups.main = { do = "bump", count = 100 }
    groups.other = { do = "bump", rate = 0 }
    checks.bumps = { sql = "SELECT n FROM counter", grows_by = "bump" }
    checks.orders = { sql = "SELECT count(*) FROM orders", grows_by = "order" }
    checks.halves = { sql = "SELECT count(*) FROM even", grows_by = "half" }

    [operations]
    bump.sql = "UPDATE counter SET n = n + 1"
    look.sql = "SELECT n FROM counter"
    sneak.sql = "UPDATE counter SET n = n + 2"
    tidy.sql = "PRAGMA wal_checkpoint(TRUNCATE)"
    pack.sql = "VACUUM"
    half = { sql = "INSERT INTO even VALUES (:n)", params.n = "sequence(1)" }

    [operations.order]
    sql = ["SELECT n FROM counter", "INSERT INTO orders VALUES (:id, :id, :colour, :ref, :note, :picture, :at)"]
    params = { id = "sequence(1)", colour = "column(colours, name)", ref = "uuid()", note = "text(20)", picture = "blob(5000)", at = "now()" }
)toml";

Result shopWith(const Overrides& overrides, const RunnerOptions& options = {}) {
    return runToTheEnd(overridden(readExperiment(shop, "shop"), overrides), options);
}

// `other` takes the write lock in warm-up, and keeps it. `main` follows as soon as measuring begins.
Result shopLocked(Overrides overrides) {
    overrides.insert(overrides.begin(),
                     {"run.warmup=700ms", "run.duration=1s", "groups.other.rate=max", "groups.other.begin=immediate",
                      "groups.other.hold=1h", "groups.main.count=1"});
    return shopWith(overrides);
}

Tally tallyOf(const Result& result, std::size_t cell = 0) {
    return result.cells.at(cell).figures(0).value_or(GroupFigures()).tally;
}

} // namespace

class WorkloadTest : public QObject {
    Q_OBJECT

private slots:
    void aCountIsExactOnEveryKindOfConnection() {
        const Result result =
            shopWith({"groups.main.do=order", "groups.main.threads=4", "groups.main.begin=immediate",
                      "groups.main.connection=own,per-operation,queued-writes", "groups.main.batch=1,7"});
        QCOMPARE(outcomeOf(result), "completed"s);
        for (const CellResult& cell : result.cells) {
            const GroupFigures figures = *cell.figures(0);
            QCOMPARE(figures.tally.successes, 100);
            QCOMPARE(figures.tally.errors() + figures.tally.unfinished, 0);
            QCOMPARE(cell.checks().at(1), (Check{"orders", "", 100, 100}));
            QCOMPARE(std::ssize(figures.workers), 4);
            QVERIFY(figures.measured <= cell.measured() && cell.measured() < 50s);
        }
        QCOMPARE(tallyOf(result).commits, 100);
    }

    void aBatchSharesOneCommit() {
        const Result result = shopWith({"groups.main.batch=30"});
        QCOMPARE(tallyOf(result).commits, 4);
        QCOMPARE(result.cells[0].figures(0)->workers, (std::vector<WorkerCount>{{100, 4}}));
        // A frame for each commit, of the counter's one page.
        QCOMPARE(result.cells[0].walBytes(WalSize::AtTheEnd), 32 + 4 * (24 + 4096));
    }

    void oneBadWriteFailsItsOwnBatchButNotThoseQueuedWithIt() {
        const Result result = shopWith({"groups.main.do=half", "groups.main.batch=10", "groups.main.hold=1ms"});
        QCOMPARE(tallyOf(result).errors(), 100);
        const Result queued = shopWith({"groups.main.do=half", "groups.main.batch=10", "groups.main.hold=1ms",
                                        "groups.main.threads=10", "groups.main.connection=queued-writes"});
        QCOMPARE(outcomeOf(queued), "completed"s);
        QCOMPARE(tallyOf(queued).successes, 50);
        QCOMPARE(tallyOf(queued).failures.at(0).code, "SQLITE_CONSTRAINT_CHECK"s);
        VERIFY_CONTAINS(errorsTableOf(queued).rows.at(0).at(0), "CHECK constraint failed: n % 2 = 0");
        QVERIFY(resultJson(queued).find("CHECK constraint failed") == std::string::npos);
    }

    void aMixHasFiguresForEachOperation() {
        const Result result = shopWith({"groups.main.do={look=9, bump=1}", "groups.main.count=2000"});
        const std::int64_t bumps = result.cells[0].figures(0, "bump")->tally.successes;
        QVERIFY(bumps > 150 && bumps < 250);
        QCOMPARE(result.cells[0].figures(0, "look")->tally.successes, 2000 - bumps);
        QCOMPARE(tallyOf(result).commits, bumps);
        QCOMPARE(std::ssize(operationsTableOf(result).rows), 2);
        VERIFY_CONTAINS(cellsCsv(result), "main.bump.p99_ms");
        const QJsonValue cell = QJsonDocument::fromJson(QByteArray::fromStdString(resultJson(result)))["cells"][0];
        QCOMPARE(cell["groups"]["main"]["operations"]["bump"]["ops"].toInteger(), bumps);
        QCOMPARE(cell["groups"]["main"]["workers"]["commits"][0].toInteger(), bumps);
        QCOMPARE(cell["checks"][0]["name"].toString(), "bumps");
    }

    void aCheckThatDoesNotAddUpFailsItsCell() {
        const Result result = shopWith({"groups.main.do=sneak,bump"});
        VERIFY_CONTAINS(outcomeOf(result), "the check \"bumps\" grew by 200, but \"bump\" succeeded 0 times");
        QCOMPARE(result.cells[1].status, Status::Completed);
    }

    void failuresHaveACodeAStepAndAWait() {
        const Result result = shopLocked({"groups.main.do=order", "groups.main.pragmas.busy_timeout=20ms",
                                          "groups.main.begin=deferred,immediate", "groups.main.retries=0,2"});
        QCOMPARE(outcomeOf(result), "completed"s);
        const Failures atOnce = tallyOf(result, 0).failures.at(0);
        QVERIFY(atOnce.code == "SQLITE_BUSY" && atOnce.step == Step::Statement && atOnce.atOnce() == 1);
        QCOMPARE(tallyOf(result, 1).retries, 2);
        QVERIFY(tallyOf(result, 1).failures.at(0).waited >= 3ms);
        const Failures afterWaiting = tallyOf(result, 2).failures.at(0);
        QVERIFY(afterWaiting.step == Step::Begin && afterWaiting.atOnce() == 0 && afterWaiting.waited >= 20ms);
        // 1, 2, 5, 10 and 2 ms.
        QCOMPARE(tallyOf(result, 2).busyWaits, 5);
        QCOMPARE(tallyOf(result, 3).busyWaits, 15);
        QCOMPARE(errorsTableOf(result).rows.at(2).at(1), "BEGIN"s);
        QCOMPARE(result.cells[0].effective(1, "busy_timeout"), Value(std::int64_t{3'600'000}));
    }

    void theRetriesOfAStarvedWorkerCount() {
        const Tally tally = tallyOf(shopLocked({"groups.main.pragmas.busy_timeout=0", "groups.main.retries=1000"}));
        QVERIFY(tally.retries > 0 && tally.unfinished == 1 && tally.errors() == 0);
    }

    void whatNeverReachedSqliteHasNoServiceTime() {
        const Tally tally = tallyOf(
            shopLocked({"groups.main.threads=5", "groups.main.count=5", "groups.main.connection=queued-writes"}));
        QCOMPARE(tally.latency.count(), 5);
        QCOMPARE(tally.service.count(), 1);
    }

    void aCheckpointsBusyFlagIsAnError() {
        const Result result = shopLocked({"groups.main.do=tidy", "groups.main.pragmas.busy_timeout=20ms",
                                          "groups.main.busy_handler=fixed", "groups.main.busy_interval=2ms"});
        QCOMPARE(tallyOf(result).busyErrors(), 1);
        QCOMPARE(tallyOf(result).busyWaits, 10);
        QCOMPARE(result.cells[0].figures(1)->tally.unfinished, 1);
    }

    void whatCannotRunInATransactionDoesNot() {
        const Result result = shopWith({"groups.main.do={tidy=1, pack=1, bump=1}", "groups.main.begin=immediate",
                                        "groups.main.batch=3", "groups.main.connection=own,queued-writes"});
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(tallyOf(result, 0).successes + tallyOf(result, 1).successes, 200);
    }

    void theLastConnectionToCloseDeletesTheWal() {
        const Result result = shopWith({"group_defaults.connection=per-operation", "run.keep_open=on,off"});
        QCOMPARE(result.cells[0].walBytes(WalSize::AtTheEnd), 32 + 100 * (24 + 4096));
        QCOMPARE(result.cells[1].walBytes(WalSize::AtTheEnd), 0);
    }

    void aRateIsTakenOverTheTimeAtWork() {
        const Result result = shopWith({"groups.main.count=default", "groups.main.start=500ms",
                                        "groups.main.stop=600ms", "groups.main.rate=10", "run.duration=2s"});
        const GroupFigures figures = *result.cells[0].figures(0);
        QVERIFY(figures.measured >= 100ms && figures.measured < result.cells[0].measured());
        QCOMPARE(figures.tally.successes + figures.tally.backlog, 1);
        QVERIFY(result.cells[0].trials[0].points.back().groups[0].resting);
    }

    void aCountThatTheDurationCutsShortIsReported() {
        QVERIFY(hasFinding(shopWith({"groups.main.rate=1", "run.duration=50ms"}), 0, FindingKind::CountNotReached));
    }

    void theOsCacheIsHonouredOrReported() {
        const Overrides overrides{"run.os_cache=cold,bypass",      "pragmas.mmap_size=1MiB", "groups.main.do=order",
                                  "pragmas.wal_autocheckpoint=10", "pragmas.cache_size=1",   "pragmas.page_size=1024"};
        const Result result = shopWith(overrides);
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(tallyOf(result, 1).successes, 100);
        QCOMPARE(result.cells[1].effective(0, "mmap_size"), Value(std::int64_t{0}));
        QVERIFY(!hasFinding(result, 1, FindingKind::PragmaNotApplied));
        if (host::filesystemOf("/dev/shm") == "tmpfs") {
            const QTemporaryDir memory("/dev/shm/pragmascope-test-XXXXXX");
            const Result inMemory = shopWith(overrides, {.workFolder = memory.path()});
            QVERIFY(hasFinding(inMemory, 0, FindingKind::OsCacheNotHonoured));
            QVERIFY(hasFinding(inMemory, 1, FindingKind::OsCacheNotHonoured));
        }
    }

    void aScriptReadsAsItWasSaved() {
        const TemporaryFolder folder;
        const std::string dump = "\ufeffPRAGMA foreign_keys=OFF;\r\nPRAGMA journal_mode=WAL;\r\nBEGIN TRANSACTION;\r\n"
                                 "CREATE TABLE sqlite_sequence(name,seq);\r\n"
                                 "CREATE TABLE größen(a); INSERT INTO größen VALUES (1); -- no COMMIT";
        writeFile(folder / "dump.sql", dump);
        writeFile(folder / "test.toml", "dataset.script = 'dump.sql'\ngroups.g = { do = 'q', count = 3 }\n"
                                        "operations.q = { sql = 'SELECT :a', params.a = 'column(größen, a)' }");
        const Result result = runToTheEnd(readExperimentFile(folder / "test.toml"));
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(result.cells[0].effective(0, "journal_mode"), Value("wal"));

        writeFile(folder / "dump.sql", "CREATE TABLE t(a NOT NULL);\n-- Oops:\n\nINSERT INTO t VALUES (NULL);");
        VERIFY_CONTAINS(runToTheEnd(readExperimentFile(folder / "test.toml")).error,
                        "dump.sql:4: the dataset's SQL: NOT NULL constraint failed: t.a");
    }

    void everyBuiltInOperationSucceeds() {
        for (const std::string_view dataset : datasetNames()) {
            Experiment experiment =
                smallExperiment({"groups.writer.rate=0", "groups.readers.threads=1", "run.duration=50s",
                                 "groups.readers.count=200", "pragmas.foreign_keys=on"});
            std::string mix;
            for (const OperationSpec& operation : builtInOperations({std::string(dataset)})) {
                mix += (mix.empty() ? "" : ",") + operation.name + "=1";
            }
            const Result result =
                runToTheEnd(overridden(experiment, {"dataset.name=" + std::string(dataset), "groups.readers.do=" + mix,
                                                    "groups.writer.do=" + mix}));
            QCOMPARE(outcomeOf(result), "completed"s);
            QCOMPARE(tallyOf(result).successes, 200);
            QVERIFY(result.cells[0].checks().at(0).found > 0);
        }
    }
};

const RegisterSuite<WorkloadTest> workloadTest;

} // namespace pragmascope::test

#include "workload_test.moc"
