#include "tests/app/program.h"

#include <QJsonArray>

namespace pragmascope::test {
namespace {

struct ScriptFile {
    explicit ScriptFile(std::string_view text, std::string_view name = "demo.sandbox") : path((folder / name).c_str()) {
        writeFile(folder / name, text);
    }

    TemporaryFolder folder;
    QString path;
};

constexpr std::string_view staleSnapshot = "A: PRAGMA journal_mode = WAL\nA: CREATE TABLE t(n)\nB: BEGIN\n"
                                           "B: SELECT count(*) FROM t\nA: INSERT INTO t VALUES (1)\n"
                                           "B: INSERT INTO t VALUES (2)\npower-cut # also: kill\n";

} // namespace

class SandboxCommandTest : public QObject {
    Q_OBJECT

private slots:
    void eachStepHasItsCodeRowsAndState() {
        const ScriptFile script(staleSnapshot);
        Program program({"sandbox", script.path, "--json", "-"});
        QCOMPARE(program.exitCode(), 0);
        const QJsonArray steps = program.json()["steps"].toArray();
        QCOMPARE(steps.size(), 7);
        QCOMPARE(steps[3]["rows"][0][0], 0);
        const QJsonValue refused = steps[5];
        QCOMPARE(refused["connection"], "B");
        QCOMPARE(refused["sql"], "INSERT INTO t VALUES (2)");
        QCOMPARE(refused["code"], "SQLITE_BUSY_SNAPSHOT");
        QCOMPARE(refused["wal"]["frames"], 3);
        QCOMPARE(refused["wal"]["backfilled"], 0);
        QCOMPARE(refused["wal"]["bytes"], 12392);
        QCOMPARE(refused["locks"]["read"]["B"]["snapshot"], 2);
        QCOMPARE(steps[6]["code"], "SQLITE_OK");
        QCOMPARE(steps[6]["database"]["rows"]["t"], 1);
    }

    void aStepThatStillWaitsAtTheEndIsWaitedFor() {
        const ScriptFile script("A: BEGIN IMMEDIATE\nB: PRAGMA busy_timeout = 100\nB: BEGIN IMMEDIATE");
        Program program({"sandbox", script.path, "--json", "-"});
        QCOMPARE(program.exitCode(), 0);
        QCOMPARE(program.json()["steps"].toArray().at(2)["code"], "SQLITE_BUSY");
        QVERIFY(program.json()["steps"].toArray().at(2)["waited_ms"].toDouble() > 0);
    }

    void itPrintsATraceAndDrawsPictures() {
        const ScriptFile script("caption <b>&\x1b[2J\n" + std::string(staleSnapshot));
        Program program({"sandbox", script.path, "--picture", "step.svg", "--step", "7", "--slides", "all.pdf"});
        QCOMPARE(program.exitCode(), 0);
        VERIFY_CONTAINS(program.output(),
                        "  7  B: INSERT INTO t VALUES (2)\n     SQLITE_BUSY_SNAPSHOT: Another connection");
        QVERIFY(program.output().find('\x1b') == std::string::npos);
        VERIFY_CONTAINS(program.file("step.svg"), "B sees up to here");
        VERIFY_CONTAINS(program.file("step.svg"), "&lt;b&gt;&amp;");
        VERIFY_CONTAINS(program.file("all.pdf"), "/Count 8");
    }

    void aLessonIsCheckedAgainstTheEngine() {
        QCOMPARE(Program({"sandbox", "snapshots"}).exitCode(), 0);
        const ScriptFile lesson("# T\n## P\n```steps\nA: SELECT 1\nexpect value = 2\n```", "mine.md");
        Program program({"sandbox", lesson.path});
        QCOMPARE(program.exitCode(), 1);
        VERIFY_CONTAINS(program.messages(), "mine.md:5: the lesson says");
    }

    void badInputRunsNothing() {
        const ScriptFile script("A: SELECT 1\nkil");
        Program program({"sandbox", script.path});
        QCOMPARE(program.exitCode(), 2);
        VERIFY_CONTAINS(program.messages(), "demo.sandbox:2: \"kil\" is no step");
        QCOMPARE(program.output(), ""s);
        const ScriptFile good(staleSnapshot);
        for (const QStringList& arguments : {QStringList{"snapshot"}, QStringList{good.path, "--json", good.path},
                                             QStringList{good.path, "--picture", "x.gif"},
                                             QStringList{good.path, "--picture", "x.png", "--step", "8"}}) {
            QCOMPARE(Program(QStringList{"sandbox"} + arguments).exitCode(), 2);
        }
    }

    void ctrlCEndsAnEndlessStatement() {
        const ScriptFile script(
            "A: SELECT 1\nA: WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT n FROM c");
        Program program({"sandbox", script.path, "--json", "out.json"});
        QVERIFY(QTest::qWaitFor([&] { return !program.output().empty(); }, patienceMs));
        program.send(SIGINT);
        QCOMPARE(program.exitCode(), 130);
        VERIFY_CONTAINS(program.file("out.json"), "\"rows\":[[1]]");
    }
};

const RegisterSuite<SandboxCommandTest> sandboxCommandTest;

} // namespace pragmascope::test

#include "sandbox_command_test.moc"
