#include "core/sqlite/connection.h"
#include "tests/app/program.h"

#include <QRegularExpression>

namespace pragmascope::test {
namespace {

struct Shop {
    Shop() {
        sqlite::Connection(file.toStdString(), sqlite::OpenMode::Create)
            .execute("CREATE TABLE items(id INTEGER PRIMARY KEY, price); WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL "
                     "SELECT i + 1 FROM c LIMIT 2000) INSERT INTO items SELECT i, i % 50 FROM c");
    }

    QString saved(std::string_view name, std::string_view text) const {
        writeFile(folder / name, text);
        return (folder / name).c_str();
    }

    QString starter() const {
        Program init({"init", file, "--profile", "django", "--processes", "2"});
        init.exitCode();
        return saved("shop.toml", init.output());
    }

    TemporaryFolder folder;
    QString file = (folder / "shop.db").c_str();
};

} // namespace

class TuneCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void initPrintsAnExperimentForTheUsersQueries() {
        const Shop shop;
        Program init({"init", shop.file, "--queries",
                      shop.saved("q.sql", "SELECT * FROM items WHERE id = 1234\nSELECT * FROM nowhere")});
        QCOMPARE(init.exitCode(), 0);
        VERIFY_CONTAINS(init.output(), "file = \"" + shop.file.toStdString() + '"');
        VERIFY_CONTAINS(init.output(), "WHERE id = :id");
        VERIFY_CONTAINS(init.messages(), "no such table: nowhere");
        QCOMPARE(Program({"check", shop.saved("shop.toml", init.output())}).exitCode(), 0);
    }

    void initAssumesNothingThatWasNotStated() {
        const Shop shop;
        Program init({"init", shop.file, "--threads", "3", "--rate", "200"});
        QCOMPARE(init.exitCode(), 0);
        for (const char* line : {"processes = 4\n", "threads = 3\n", "rate = 200\n"}) {
            VERIFY_CONTAINS(init.output(), line);
        }
        for (const char* setting : {"immediate", "busy_timeout =", "journal_mode ="}) {
            QVERIFY2(init.output().find(setting) == std::string::npos, init.output().c_str());
        }
        VERIFY_CONTAINS(init.messages(), "4 processes are assumed");
        VERIFY_CONTAINS(init.messages(), "add --profile NAME --processes N.");
        QCOMPARE(Program({"init", shop.file, "--processes", "many"}).exitCode(), 2);
    }

    // At one write a second no trial sees two writers meet.
    void aTransactionThatReadsAndThenWritesGetsImmediate() {
        const Shop shop;
        Program init({"init", shop.file, "--rate", "20", "--queries",
                      shop.saved("q.sql", "BEGIN; SELECT price FROM items WHERE id = 7;"
                                          "UPDATE items SET price = 3 WHERE id = 7; COMMIT;")});
        QCOMPARE(init.exitCode(), 0);
        Program tune(
            {"tune", shop.saved("shop.toml", init.output()), "--for", "django", "--budget", "20s", "--json", "-"});
        tune.exitCode();
        VERIFY_CONTAINS(tune.messages(), "taken from the profile django");
        QVERIFY2(tune.json().value("changes")["group_defaults.begin"] == "immediate", tune.output().c_str());
    }

    // Outside WAL mode every commit turns the readers away, so this is no close race on any machine.
    void givenARollbackJournalTheTunerFindsWal() {
        const Shop shop;
        const std::string before = contentOf(shop.file.toStdString());
        // Early checkpoints fall within these short trials however slow the machine is, which the tuner insists on.
        Program tune({"tune", shop.starter(), "--pragmas", shop.saved("few.sql", "PRAGMA wal_autocheckpoint = 100;"),
                      "--set", "groups.app.connection=own", "--budget", "20s", "--json", "-"});
        QVERIFY(tune.exitCode() == 0 || tune.exitCode() == 3);
        const QJsonObject advice = tune.json();
        QVERIFY2(advice["changes"]["pragmas.journal_mode"] == "wal", tune.output().c_str());
        QVERIFY(!advice["changes"].toObject().contains("pragmas.synchronous"));
        QCOMPARE(advice["comparison"]["metric"], "app.ops_per_s");
        QVERIFY(advice["snippets"]["django"].toString().contains("journal_mode"));
        VERIFY_CONTAINS(tune.messages(), "saved as result");
        QVERIFY(contentOf(shop.file.toStdString()) == before);
    }

    void aJobThatRunsNowAndThenGetsItsTurn() {
        const Shop shop;
        const QString experiment =
            shop.saved("job.toml", "dataset.sql = 'CREATE TABLE log(v)'\nrun.duration = '1s'\n"
                                   "pragmas = { journal_mode = 'wal', synchronous = 'normal', busy_timeout = 0 }\n"
                                   "groups.app = { rate = 500, do = 'note' }\ngroups.job = { rate = 2, do = 'sum' }\n"
                                   "operations.note.sql = 'INSERT INTO log VALUES (1)'\n"
                                   "operations.sum.sql = 'INSERT INTO log WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL "
                                   "SELECT i + 1 FROM n LIMIT 100000) SELECT count(*) FROM n'");
        Program tune({"tune", experiment, "--budget", "18s", "--json", "-"});
        tune.exitCode();
        QVERIFY2(tune.json()["changes"].toObject()["pragmas.busy_timeout"].toInt() > 0, tune.output().c_str());
        QCOMPARE(tune.json()["outcome"], "improved");
    }

    // Whatever the race with the file's owner, none of these calls could create, change or delete a file.
    void everyOpeningOfTheOriginalIsForReading() {
        const Shop shop;
        sqlite::Connection owner(shop.file.toStdString());
        owner.execute("PRAGMA journal_mode = WAL; UPDATE items SET price = 1");
        const QString trace = (shop.folder / "trace").c_str();
        if (QProcess::execute("strace", {"-o", trace, "true"}) != 0) {
            QSKIP("strace is not installed, or tracing is forbidden");
        }
        const QString experiment = shop.starter();
        for (const QStringList& command : {QStringList{"init", shop.file}, QStringList{"check", experiment}}) {
            owner.execute("UPDATE items SET price = price + 1");
            QProcess traced;
            traced.start("strace", QStringList{"-f", "-y", "-o", trace, programPath()} + command);
            QVERIFY(traced.waitForFinished(patienceMs) && traced.exitCode() == 0);
            const QStringList calls =
                QString::fromStdString(contentOf(trace.toStdString()))
                    .split('\n')
                    .filter(QRegularExpression(R"(^\d+ +\w+\((\w+<[^>]*>, \x22|\x22|\d+<)[^\x22>]*/shop\.db)"));
            QVERIFY(!calls.filter("shop.db-shm").isEmpty());
            QCOMPARE(calls.filter(
                         QRegularExpression(R"(O_CREAT|O_RDWR|O_WRONLY|^\d+ +\w*(unlink|write|trunc|chown|chmod))")),
                     QStringList());
        }
    }

    void capacityPrintsItsContractAndDrawsItsCurve() {
        const Shop shop;
        const QStringList command{
            "capacity", shop.starter(),       "--group",  "app", "--set", "groups.app.processes=1",
            "--set",    "run.duration=100ms", "--budget", "5s"};
        Program found(command + QStringList{"--require", "app.failed == 0", "--json", "-", "--chart", "knee.svg"});
        QCOMPARE(found.exitCode(), 0);
        const QJsonObject capacity = found.json();
        QVERIFY(capacity["low"].toDouble() <= capacity["rate"].toDouble() && capacity["rate"].toDouble() > 0);
        QVERIFY(capacity.contains("high") && capacity.contains("limited_by"));
        VERIFY_CONTAINS(found.file("knee.svg"), "against load");
        QVERIFY(found.output().find(shop.folder.path()) == std::string::npos);

        Program none(command + QStringList{"--require", "app.p50_ms < 0.000001"});
        QCOMPARE(none.exitCode(), 3);
        VERIFY_CONTAINS(none.output(), "No rate that was tried holds");
        QCOMPARE(Program(command + QStringList{"--chart", "knee.gif"}).exitCode(), 2);
    }

    void badInputTunesNothing() {
        const Shop shop;
        const QString starter = shop.starter();
        for (const QStringList& flags :
             {QStringList{"--goal", "app.speed"}, QStringList{"--budget", "1s"}, QStringList{"--budget", "60"},
              QStringList{"--may-lose", "some"}, QStringList{"--for", "cobol"}, QStringList{"--json", shop.file},
              QStringList{"--pragmas", shop.saved("p.sql", "PRAGMA jornal_mode = wal")}}) {
            QCOMPARE(Program(QStringList{"tune", starter} + flags).exitCode(), 2);
        }
        QCOMPARE(Program({"init", starter}).exitCode(), 2);
        QCOMPARE(Program({"init", shop.file, "--problem", "slow"}).exitCode(), 2);
    }

    void noLaterCommandWritesOverTheDatabase() {
        const Shop shop;
        const std::string before = contentOf(shop.file.toStdString());
        QCOMPARE(Program({"run", shop.starter(), "--set", "run.duration=50ms", "--set", "run.warmup=0"}).exitCode(), 0);
        for (const char* command : {"export", "more"}) {
            Program program({command, "last", "--json", shop.file});
            QCOMPARE(program.exitCode(), 2);
            VERIFY_CONTAINS(program.messages(), "no output may replace it");
        }
        QVERIFY(contentOf(shop.file.toStdString()) == before);
    }

    void ctrlCStopsTheSearch() {
        const Shop shop;
        Program tune({"tune", shop.starter(), "--json", "-"});
        QVERIFY(tune.announces("Searching"));
        tune.send(SIGINT);
        QCOMPARE(tune.exitCode(), 130);
        QCOMPARE(tune.json()["status"], "cancelled");
    }
};

const RegisterSuite<TuneCommandsTest> tuneCommandsTest;

} // namespace pragmascope::test

#include "tune_commands_test.moc"
