// `pragmascope watch` on real processes.

#include "tests/app/program.h"
#include "tests/engines/own_sshd.h"
#include "tests/support/lock_holder.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace pragmascope::test {
namespace {

constexpr auto walTable = "PRAGMA journal_mode = WAL; CREATE TABLE t(n); INSERT INTO t VALUES (1)";

QJsonObject glanceAt(const std::filesystem::path& file) {
    Program watch({"watch", file.c_str(), "--once", "--json", "-"});
    watch.exitCode();
    return watch.json();
}

QStringList locksOf(const ShellOnADatabase& shell, const QJsonObject& glance) {
    QStringList locks;
    for (const QJsonValue holder : glance["holders"].toArray()) {
        if (holder["pid"] == shell.id()) {
            locks << holder["command"].toString() + " " + holder["state"].toString() + " " + holder["lock"].toString();
        }
    }
    return locks;
}

} // namespace

class WatchCommandTest : public QObject {
    Q_OBJECT

private slots:
    void theWriterAndTheReaderThatPinsTheWalAreNamed() {
        const TemporaryFolder folder;
        ShellOnADatabase writer(folder / "app.db", walTable);
        const ShellOnADatabase reader(folder / "app.db", "BEGIN; SELECT * FROM t");
        writer.execute("INSERT INTO t VALUES (2); BEGIN IMMEDIATE");
        reader.send(SIGSTOP);
        const QJsonObject glance = glanceAt(folder / "app.db");
        QCOMPARE(glance["journal_mode"], "wal");
        QCOMPARE(glance["wal"]["frames"], 4);
        QCOMPARE(glance["wal"]["backfilled"], 0);
        QCOMPARE(glance["wal"]["bytes"], 32 + 4 * (24 + 4096));
        QVERIFY(locksOf(writer, glance).contains("sqlite3 sleeping write"));
        QCOMPARE(locksOf(reader, glance), QStringList{"sqlite3 stopped read"});
        for (const QJsonValue holder : glance["holders"].toArray()) {
            QVERIFY(holder["pid"] != reader.id() || holder["mark"] == 3);
        }
    }

    void aFileOnAnotherMachineIsWatchedThroughSsh() {
        if (!OwnSshd::isInstalled()) {
            QSKIP("OpenSSH's client and server are not installed. Run ./dev extras");
        }
        const OwnSshd sshd;
        const TemporaryFolder folder;
        const ShellOnADatabase shell(folder / "my app.db", walTable + QString("; BEGIN IMMEDIATE"));
        Program watch({"watch", (folder / "my app.db").c_str(), "--once", "--host", OwnSshd::host, "--json", "-"});
        QCOMPARE(watch.exitCode(), 0);
        QVERIFY(locksOf(shell, watch.json()).contains("sqlite3 sleeping write"));
    }

    void aRollbackJournalsLadderIsNamed() {
        const TemporaryFolder folder;
        ShellOnADatabase shell(folder / "app.db", "CREATE TABLE t(n)");
        QCOMPARE(glanceAt(folder / "app.db")["holders"], QJsonArray());
        for (const auto& [sql, lock] : {std::pair("BEGIN; SELECT * FROM t", "shared"),
                                        {"INSERT INTO t VALUES (1)", "reserved"},
                                        {"COMMIT; BEGIN EXCLUSIVE", "exclusive"}}) {
            shell.execute(sql);
            QCOMPARE(locksOf(shell, glanceAt(folder / "app.db")), QStringList{QString("sqlite3 sleeping ") + lock});
        }
        Program init({"init", (folder / "app.db").c_str()});
        QCOMPARE(init.exitCode(), 2);
        VERIFY_CONTAINS(init.messages(), "sqlite3 (" + std::to_string(shell.id()) + ")");
    }

    void aWatchIsSavedAndExportedWithoutArguments() {
        const TemporaryFolder folder;
        const ShellOnADatabase shell(folder / "app.db", walTable + QString("; BEGIN IMMEDIATE"), "hunter2");
        Program watch({"watch", (folder / "app.db").c_str(), "--for", "1500ms"});
        QCOMPARE(watch.exitCode(), 0);
        Program exported({"export", "last", "--json", "w.json", "--json-private", "--csv", "w.csv", "--report",
                          "w.html", "--chart", "w.svg", "--chart-kind", "lanes"});
        QCOMPARE(exported.exitCode(), 0);
        VERIFY_CONTAINS(exported.file("w.json"), "long-write-lock");
        for (const std::string& text : {watch.output(), exported.output(), exported.file("w.json"),
                                        exported.file("w.csv"), exported.file("w.html"), exported.file("w.svg")}) {
            VERIFY_CONTAINS(text, "sqlite3");
            QVERIFY(text.find("hunter2") == std::string::npos);
        }
    }

    void aFileThatComesLaterIsFollowed() {
        const TemporaryFolder folder;
        Program watch({"watch", (folder / "app.db").c_str(), "--no-history", "--json", "-"});
        QVERIFY(watch.announces("watching until"));
        const ShellOnADatabase shell(folder / "app.db", walTable + QString("; BEGIN IMMEDIATE"));
        QTest::qWait(3000);
        watch.send(SIGINT);
        watch.exitCode();
        QVERIFY2(locksOf(shell, watch.json()).contains("sqlite3 sleeping write"), watch.output().c_str());
        QCOMPARE(Program({"watch", (folder / "none.db").c_str(), "--once"}).exitCode(), 2);
    }

    void itTakesNoLockAndWritesNothing() {
        const TemporaryFolder folder;
        const ShellOnADatabase shell(folder / "app.db", walTable);
        const QString trace = (folder / "trace").c_str();
        if (QProcess::execute("strace", {"-o", trace, "true"}) != 0) {
            QSKIP("strace is not installed, or tracing is forbidden");
        }
        QProcess traced;
        traced.start("strace",
                     {"-ff", "-y", "-o", trace, programPath(), "watch", (folder / "app.db").c_str(), "--once"});
        QVERIFY(traced.waitForFinished(patienceMs) && traced.exitCode() == 0);
        QStringList calls;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
            if (entry.path().stem() == "trace") {
                calls += QString::fromStdString(contentOf(entry))
                             .split('\n')
                             .filter(QRegularExpression(R"(^\w+\((\w+<[^>]*>, \x22|\x22|\d+<)[^\x22>]*/app\.db)"));
            }
        }
        QVERIFY(!calls.filter("F_GETLK").isEmpty() || !calls.filter("F_OFD_GETLK").isEmpty());
        QCOMPARE(calls.filter(QRegularExpression(R"(SETLK|O_CREAT|O_RDWR|O_WRONLY|^\w*(flock|unlink|write|trunc))")),
                 QStringList());
    }
};

const RegisterSuite<WatchCommandTest> watchCommandTest;

} // namespace pragmascope::test

#include "watch_test.moc"
