// `pragmascope record` on real programs.

#include "core/sqlite/connection.h"
#include "tests/app/program.h"

namespace pragmascope::test {
namespace {

/// A database, and Python programs that use it as `connect()`.
struct RecordedApplication {
    RecordedApplication() {
        sqlite::Connection(database.toStdString(), sqlite::OpenMode::Create)
            .execute("PRAGMA journal_mode = WAL; CREATE TABLE items(id INTEGER PRIMARY KEY, note); WITH RECURSIVE c(i) "
                     "AS (SELECT 1 UNION ALL SELECT i + 1 FROM c LIMIT 500) INSERT INTO items SELECT i, i FROM c");
    }

    QStringList recording(const std::string& python, const QStringList& flags = {}) const {
        writeFile(folder / "app.py", "import os, sqlite3, sys, time\ndef connect(timeout=1.234): return "
                                     "sqlite3.connect(sys.argv[1], timeout=timeout, isolation_level=None)\n" +
                                         python);
        return QStringList{"record", "--output", output} + flags +
               QStringList{"--", "python3", (folder / "app.py").c_str(), database};
    }

    QStringList init() const { return {"init", database, "--queries", output}; }

    TemporaryFolder folder;
    QString database = (folder / "shop.db").c_str();
    QString output = (folder / "app.rec").c_str();
};

constexpr auto manyReads = "db = connect()\n"
                           "print(sum(db.execute('SELECT note FROM items WHERE id = ?', (n % 2 + 1,)).fetchone()[0] "
                           "for n in range(2000)))";

} // namespace

class RecordTest : public QObject {
    Q_OBJECT

private slots:
    void forkedWorkersBecomeAWorkloadThatRuns() {
        const RecordedApplication application;
        Program record(application.recording(R"(start, go = os.pipe()
for worker in range(3):
    if os.fork() == 0:
        db = connect(31.234)
        db.execute("PRAGMA synchronous = NORMAL")
        os.close(go)
        os.read(start, 1)
        for turn in range(100):
            db.execute("BEGIN IMMEDIATE")
            db.execute("SELECT note FROM items WHERE id = ?", (turn + 1,)).fetchall()
            db.execute("UPDATE items SET note = ? WHERE id = ?", ("secret", turn + 1))
            db.execute("SELECT json_extract(json_array(id), ?) FROM items LIMIT 1", ("$.secret",)).fetchall()
            db.execute("COMMIT")
            time.sleep(0.01)
        os._exit(0)
os.close(go)
for worker in range(3): os.wait())"));
        QCOMPARE(record.exitCode(), 0);
        VERIFY_CONTAINS(record.messages(), "recorded 1,503 statements of 3 processes");
        QCOMPARE(std::filesystem::status(application.output.toStdString()).permissions(), std::filesystem::perms{0600});
        Program init(application.init());
        QCOMPARE(init.exitCode(), 0);
        for (const char* part : {"processes = 3\n", "begin = \"immediate\"", "busy_timeout = 31234",
                                 "synchronous = \"normal\"", "covers 100%"}) {
            VERIFY_CONTAINS(init.output(), part);
        }
        QVERIFY((init.output() + init.messages()).find("secret") == std::string::npos);
        writeFile(application.folder / "app.toml", init.output());
        Program run({"run", (application.folder / "app.toml").c_str(), "--set", "run.duration=300ms", "--set",
                     "run.warmup=0", "--set", "run.load=10", "--json", "-"});
        QCOMPARE(run.exitCode(), 0);
        QVERIFY(run.json().value("cells")[0]["groups"]["app"]["commits"].toInt() > 0);
    }

    void aRefusalIsRecordedAndStillReachesTheProgram() {
        const RecordedApplication application;
        Program record(application.recording(R"(holder, waiter = connect(), connect(0)
holder.execute("BEGIN IMMEDIATE")
try: waiter.execute("DELETE FROM items WHERE id = 1")
except sqlite3.OperationalError as error: print(error)
sys.exit(7))"));
        QCOMPARE(record.exitCode(), 7);
        QCOMPARE(record.output(), "database is locked\n"s);
        VERIFY_CONTAINS(record.messages(), "1 failed with SQLITE_BUSY");
    }

    void theProgramsOwnTraceHookSeesWhatItWouldAlone() {
        const RecordedApplication application;
        Program record(application.recording(R"(db = connect()
db.execute("SELECT 1").fetchall()
db.set_trace_callback(print)
db.execute("SELECT 2").fetchall()
db.set_trace_callback(None)
db.execute("SELECT 3").fetchall())"));
        QCOMPARE(record.exitCode(), 0);
        QCOMPARE(record.output(), "SELECT 2\n"s);
        VERIFY_CONTAINS(record.messages(), "recorded 3 statements");
    }

    void anOldStyleHookGetsItsOwnContextBack() {
        const RecordedApplication application;
        Program record(application.recording(R"(from ctypes import *
CDLL("libsqlite3.so.0", RTLD_GLOBAL)
c, db = CDLL(None), c_void_p()
c.sqlite3_open(sys.argv[1].encode(), byref(db))
print(c.sqlite3_trace(db, None, c_void_p(42)))
c.sqlite3_exec(db, b"SELECT 1", None, None, None)
print(c.sqlite3_trace(db, None, None)))"));
        QCOMPARE(record.exitCode(), 0);
        QCOMPARE(record.output(), "0\n42\n"s);
    }

    void aNullAndAWriteInsideALoopKeepTheirMeaning() {
        const RecordedApplication application;
        Program record(application.recording(R"(db = connect()
for note in [None, 7, 8]:
    for row in db.execute("SELECT id FROM items LIMIT 3"):
        db.execute("UPDATE items SET note = ? WHERE id = ?", (note, row[0])))"));
        QCOMPARE(record.exitCode(), 0);
        Program init(application.init());
        QCOMPARE(init.exitCode(), 0);
        VERIFY_CONTAINS(init.output(), "LIMIT 3\",\n    \"UPDATE items SET note = :note WHERE");
        VERIFY_CONTAINS(init.messages(), "writes while a SELECT is unfinished");
    }

    void aBulkInsertOfAnyLengthIsOneOperation() {
        const RecordedApplication application;
        Program record(application.recording(R"(db = connect()
for rows in [300, 450, 600]:
    db.execute("BEGIN")
    db.executemany("INSERT INTO items(note) VALUES (?);", [(n,) for n in range(rows)])
    db.execute("COMMIT"))"));
        QCOMPARE(record.exitCode(), 0);
        Program init(application.init());
        QCOMPARE(init.exitCode(), 0);
        VERIFY_CONTAINS(init.messages(), "runs 10 times here");
        QCOMPARE(QString::fromStdString(init.output()).count("INSERT INTO"), 10);
    }

    void aFileThatCanTakeNoMoreEndsOnlyTheRecording() {
        const RecordedApplication application;
        Program limited(application.recording(manyReads, {"--limit", "10kB"}));
        QCOMPARE(limited.exitCode(), 0);
        QCOMPARE(limited.output(), "3000\n"s);
        VERIFY_CONTAINS(limited.messages(), "reached its limit of 10 kB");
        QVERIFY(std::filesystem::file_size(application.output.toStdString()) <= 10'000);
        QCOMPARE(Program(application.init()).exitCode(), 0);
    }

    void aKilledRecorderLeavesARecordingAndTheProgramGoesOn() {
        const RecordedApplication application;
        Program record(application.recording(R"(db, recorder = connect(), os.getppid()
while os.getppid() == recorder:
    db.execute("SELECT note FROM items WHERE id = 1").fetchall()
    time.sleep(0.001)
for turn in range(20000): db.execute("SELECT 1").fetchall()
open(sys.argv[1] + ".done", "w"))"));
        QVERIFY(QTest::qWaitFor([&] { return contentOf(application.output.toStdString()).size() > 5000; }, patienceMs));
        record.send(SIGKILL);
        QVERIFY(QTest::qWaitFor([&] { return entriesIn(application.folder.path(), ".done") == 1; }, patienceMs));
        QCOMPARE(Program(application.init()).exitCode(), 0);
    }

    void whatThePreloadMissesTakesTheExtension() {
        const RecordedApplication application;
        const QStringList record{"record",     "--output", application.output,  "--", "env", "-u",
                                 "LD_PRELOAD", "sqlite3",  application.database};
        const QString library = QCoreApplication::applicationDirPath() + "/pragmascope-record.so";
        Program missed(record + QStringList{"SELECT count(*) FROM items"});
        QCOMPARE(missed.exitCode(), 0);
        VERIFY_CONTAINS(missed.messages(), "nothing was recorded");
        VERIFY_CONTAINS(missed.messages(), "db.loadExtension(\"" + library.toStdString() + "\");");
        Program loaded(record + QStringList{".load '" + library + "'", "SELECT count(*) FROM items"});
        QCOMPARE(loaded.exitCode(), 0);
        QCOMPARE(loaded.output(), "500\n"s);
        VERIFY_CONTAINS(contentOf(application.output.toStdString()), "SELECT count(*) FROM items");
    }

    void noOtherFileIsReplaced() {
        const RecordedApplication application;
        const std::string before = contentOf(application.database.toStdString());
        QCOMPARE(Program({"record", "--output", application.database, "--", "true"}).exitCode(), 2);
        QVERIFY(contentOf(application.database.toStdString()) == before);
        QCOMPARE(Program({"record", "--output", application.output, "--", "no-such-program"}).exitCode(), 2);
        QCOMPARE(entriesIn(application.folder.path()), 1);
    }
};

const RegisterSuite<RecordTest> recordTest;

} // namespace pragmascope::test

#include "record_test.moc"
