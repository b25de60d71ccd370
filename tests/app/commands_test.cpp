#include "core/experiment/cell.h"
#include "core/experiment_files/profile_reader.h"
#include "tests/app/program.h"

#include <QJsonArray>

#include <algorithm>

namespace pragmascope::test {

class CommandsTest : public QObject {
    Q_OBJECT

private slots:
    void checkAppliesAProfileAndThenTheOverrides() {
        Program check({"check", "wal-vs-delete", "--set", "group_defaults.begin=exclusive", "--profile", "rails-8"});
        QCOMPARE(check.exitCode(), 0);
        VERIFY_CONTAINS(check.output(), "[group_defaults]\nbegin = \"exclusive\"\nbusy_handler = \"fixed\"");
        VERIFY_CONTAINS(check.output(), "cache_size = 2000");

        Program misspelt({"check", "wal-vs-delete", "--profile", "rails8"});
        QCOMPARE(misspelt.exitCode(), 2);
        VERIFY_CONTAINS(misspelt.messages(), "did you mean \"rails-8\"");
    }

    void noOutputReplacesAnInput() {
        const TemporaryFolder folder;
        writeFile(folder / "mine.toml",
                  "dataset.script = 'data.sql'\ngroups.g.do = 'q'\noperations.q.sql = 'SELECT 1'");
        writeFile(folder / "data.sql", "CREATE TABLE t(a)");
        for (const char* input : {"mine.toml", "./data.sql"}) {
            const std::string before = contentOf(folder / input);
            QCOMPARE(Program({"run", (folder / "mine.toml").c_str(), "--csv", (folder / input).c_str()}).exitCode(), 2);
            QCOMPARE(contentOf(folder / input), before);
        }
    }

    void badSqlIsBadInput() {
        const TemporaryFolder folder;
        writeFile(folder / "mine.toml",
                  "dataset.name = 'chirp'\ngroups.g.do = 'q'\noperations.q.sql = 'SELECT * FROM post'");
        for (const char* command : {"check", "run"}) {
            Program program({command, (folder / "mine.toml").c_str()});
            QCOMPARE(program.exitCode(), 2);
            VERIFY_CONTAINS(program.messages(), "mine.toml:3: operation \"q\": no such table: post");
        }
    }
    void whatIsListedRunsByItsName() {
        Program list({"list"});
        QCOMPARE(list.exitCode(), 0);
        for (const Preset& preset : allPresets()) {
            VERIFY_CONTAINS(list.output(), preset.name);
        }
        for (const Profile& profile : allProfiles()) {
            VERIFY_CONTAINS(list.output(), profile.name);
        }
        const Preset& preset = allPresets()[1];
        Program run(quickRun({"--json", "-", "--profile", allProfiles().front().name.c_str()}, preset.name));
        QCOMPARE(run.exitCode(), 0);
        QCOMPARE(run.json()["status"].toString(), "completed");
        QCOMPARE(run.json()["cells"].toArray().size(), std::ssize(cellsOf(preset.read())));
    }

    void checkPrintsWhatRunsAsItIs() {
        const TemporaryFolder folder;
        Program first(
            {"check", "wal-vs-delete", "--set", "pragmas.mmap_size=0,1 GiB", "--set", "groups.writer.rate=2k"});
        QCOMPARE(first.exitCode(), 0);
        VERIFY_CONTAINS(first.output(), R"("pragmas.mmap_size" = [0, "1GiB"])");
        writeFile(folder / "my file.toml", first.output());
        Program second({"check", (folder / "my file.toml").c_str()});
        QCOMPARE(second.exitCode(), 0);
        QCOMPARE(second.output(), first.output());
    }

    void runWritesEveryOutputWithNoDisplay() {
        Program run(quickRun({"--json", "r.json", "--csv", "c.csv", "--samples-csv", "s.csv", "--chart", "chart.PNG"}));
        QCOMPARE(run.exitCode(), 0);
        VERIFY_CONTAINS(run.output(), "DELETE · full-speed writer");
        QVERIFY((run.output() + run.messages()).find('\x1b') == std::string::npos);
        QVERIFY(QJsonDocument::fromJson(QByteArray::fromStdString(run.file("r.json"))).isObject());
        QCOMPARE(std::ranges::count(run.file("c.csv"), '\n'), 7);
        QVERIFY(run.file("s.csv").starts_with("\uFEFFlabel,cell,round,time_s"));
        QVERIFY(run.file("chart.PNG").starts_with("\x89PNG"));
    }

    void theWindowExitsWhenItsRunEnds() {
        Program run(quickRun({"--set", "groups.writer.rate=0", "--window", "--json", "-"}), "offscreen");
        QCOMPARE(run.exitCode(), 0);
        QCOMPARE(run.json()["cells"].toArray().size(), 2);
    }

    void badInputExitsWithTwoAndNamesTheCause_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* cause, const QStringList& arguments) {
            QTest::newRow(cause) << arguments << cause;
        };
        row(R"(did you mean "wal-vs-delete")", {"run", "wal-vs-delet"});
        row(R"(did you mean "check")", {"chek", "wal-vs-delete"});
        row("No such file", {"check", "missing.toml"});
        row("--jsno", quickRun({"--jsno", "-"}));
        row(R"(did you mean "pragmas.mmap_size")", quickRun({"--set", "mmap_size=0"}));
        row(R"(did you mean "delete")", quickRun({"--set", "pragmas.journal_mode=delte"}));
        row("ambiguous", quickRun({"--set", "groups.writer.rate=1,000"}));
        row("/dev/null/work: Not a directory", quickRun({"--workdir", "/dev/null/work"}));
        row("not enough free disk space", quickRun({"--set", "dataset.scale=10000"}));
        row("cannot write nowhere/r.json", quickRun({"--json", "nowhere/r.json"}));
        row("must end in .png", quickRun({"--chart", "chart.gif"}));
        row("both be written", quickRun({"--json", "-", "--csv", "-"}));
        row("must end in .html", quickRun({"--report", "r.docx"}));
        row("needs its quotes", quickRun({"--require", "readers.p99_ms"}));
        row("--baseline", quickRun({"--baseline", "truncate"}));
        row("has no result 999999", {"export", "999999"});
        row("it is empty", {"compare", "/dev/null", "/dev/null"});
        row("NAME=PATH", quickRun({"--library", "libsqlite3.so"}));
        row("is no host", quickRun({"--host", "vps -p 2222"}));
        row("knows only SQLite", {"tune", "wal-vs-delete", "--set", "run.engine=duckdb"});
        row("no display", {});
    }
    void badInputExitsWithTwoAndNamesTheCause() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        // The largest dataset is only refused where it would not fit.
        if (cause.contains("disk space") &&
            std::filesystem::space(QDir::tempPath().toStdString()).available > 3'000'000'000'000) {
            QSKIP("this disk has room for any dataset");
        }
        Program program(arguments);
        QCOMPARE(program.exitCode(), 2);
        VERIFY_CONTAINS(program.messages(), cause.toStdString());
        QCOMPARE(program.output(), ""s);
    }

    void ctrlCKeepsTheFinishedCells() {
        const TemporaryFolder work;
        Program run(endlessRun(work));
        QVERIFY(run.announces("2/2"));
        run.send(SIGINT);
        QCOMPARE(run.exitCode(), 130);
        const QJsonObject result = run.json();
        QCOMPARE(result["status"].toString(), "cancelled");
        QCOMPARE(result["cells"][0]["status"].toString(), "completed");
        QCOMPARE(result["cells"][1]["status"].toString(), "cancelled");
        QCOMPARE(entriesIn(work.path()), 0);
    }

    void aKilledProgramsRunnerTidiesUp() {
        const TemporaryFolder work;
        Program run(endlessRun(work));
        QVERIFY(run.announces("2/2"));
        QCOMPARE(entriesIn(work.path()), 1);
        run.send(SIGKILL);
        QTRY_COMPARE_WITH_TIMEOUT(entriesIn(work.path()), 0, patienceMs);
    }
};

const RegisterSuite<CommandsTest> commandsTest;

} // namespace pragmascope::test

#include "commands_test.moc"
