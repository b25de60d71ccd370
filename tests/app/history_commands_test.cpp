#include "tests/app/program.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <csignal>

namespace pragmascope::test {
namespace {

QStringList twoCells(const QStringList& more = {}) {
    return quickRun(QStringList{"--set", "groups.writer.rate=100"} + more);
}

QJsonArray savedResults(const QStringList& more = {}) {
    Program history(QStringList{"history", "--json", "-"} + more);
    history.exitCode();
    return QJsonDocument::fromJson(QByteArray::fromStdString(history.output())).array();
}

} // namespace

class HistoryCommandsTest : public QObject {
    Q_OBJECT

    std::optional<TemporaryFolder> data_;
    QByteArray usualData_ = qgetenv("XDG_DATA_HOME");

private slots:
    void init() { qputenv("XDG_DATA_HOME", data_.emplace().path().c_str()); }
    void cleanup() { qputenv("XDG_DATA_HOME", usualData_); }

    void aSavedRunExportsAsItWasWritten() {
        const TemporaryFolder folder;
        const QString file = (folder / "r.json").c_str();
        QCOMPARE(Program(twoCells({"--json", file})).exitCode(), 0);
        QCOMPARE(savedResults().at(0)["id"], 1);
        QVERIFY(savedResults({"--search", "nothing like it"}).isEmpty());
        for (const QString& source : {QString("1"), QString("last"), file}) {
            Program exported({"export", source, "--json", "-", "--report", "r.HTML", "--chart", "c.svg", "--chart-kind",
                              "distribution", "--chart-size", "paper", "--chart-dark"});
            QCOMPARE(exported.exitCode(), 0);
            QCOMPARE(exported.output(), contentOf(folder / "r.json"));
            VERIFY_CONTAINS(exported.file("r.HTML"), "<svg");
            VERIFY_CONTAINS(exported.file("c.svg"), "by percentile");
        }
    }

    void noHistoryLeavesNoTrace() {
        QCOMPARE(Program(twoCells({"--no-history"})).exitCode(), 0);
        QCOMPARE(Program(twoCells({"--no-history", "--window"}), "offscreen").exitCode(), 0);
        QCOMPARE(entriesIn(data_->path()), 0);
    }

    void theWindowAndATerminalSaveAtOnceAndAreCompared() {
        Program window(twoCells({"--window"}), "offscreen");
        Program terminal(twoCells({"--set", "pragmas.mmap_size=0"}));
        QCOMPARE(window.exitCode() + terminal.exitCode(), 0);
        Program compare({"compare", "1", "2", "--json", "-"});
        QCOMPARE(compare.exitCode(), 0);
        const QJsonObject sides = compare.json();
        QCOMPARE(sides["paired"], false);
        QCOMPARE(sides["settings"][0]["what"], "pragmas.mmap_size");
        QCOMPARE(sides["comparisons"][0]["verdict"], "too-few-rounds");
    }

    void moreAddsRoundsAndTheBaselineCanBeChosen() {
        QCOMPARE(Program(twoCells({"--baseline", "DELETE"})).exitCode(), 0);
        Program more({"more", "last", "--rounds", "2", "--json", "-"});
        QCOMPARE(more.exitCode(), 0);
        const QJsonObject result = more.json();
        QCOMPARE(result["comparisons"][0]["rounds"], 3);
        QCOMPARE(result["comparisons"][0]["baseline"], 1);
        QCOMPARE(savedResults().size(), 1);
    }

    void chartFlagsShapeTheChartOrAreRefusedBeforeTheRun() {
        Program run(
            quickRun({"--chart", "a.svg", "--chart-kind", "overlay", "--chart-strips", "p99, WAL", "--chart-note",
                      "50ms:At 10:30 <b>", "--chart-series", "wal", "--chart-without", "footer,subtitle"}));
        QCOMPARE(run.exitCode(), 0);
        const std::string svg = run.file("a.svg");
        for (const char* shown : {"Read p99", "WAL file size", "At 10:30 &lt;b&gt;", "No writer"}) {
            VERIFY_CONTAINS(svg, shown);
        }
        for (const char* hidden : {"Reads per second", ">DELETE", "busy_timeout"}) {
            QVERIFY2(svg.find(hidden) == std::string::npos, hidden);
        }
        const std::vector<std::pair<QStringList, std::string>> refusals{
            {{"--chart-strips", "rate,p98"}, "\"p98\" is not among rate, p99, busy and wal"},
            {{"--chart-note", "hello"}, "is not TIME:TEXT"},
            {{"--chart-note", "1h:late"}, "lies outside the chart"},
            {{"--chart-note", "0s:x", "--chart-kind", "bars"}, "needs a chart over time"},
            {{"--chart-series", "truncate"}, "took only wal and delete"},
            {{"--chart-with", "legend"}, "is not among subtitle, published and footer"}};
        for (const auto& [flags, message] : refusals) {
            Program refused(quickRun(QStringList{"--chart", "b.svg"} + flags));
            QCOMPARE(refused.exitCode(), 2);
            VERIFY_CONTAINS(refused.messages(), message);
        }
    }

    // Not in WAL mode, where connections that come and go wait for each other, at times for longer than they connect.
    void aCauseIsPrintedChartedAndItsCureRun() {
        Program run(quickRun({"--set", "pragmas.journal_mode=delete", "--set", "groups.writer.rate=0", "--set",
                              "groups.readers.do=point", "--set", "groups.readers.connection=per-operation", "--set",
                              "groups.readers.count=500", "--set", "run.duration=50s", "--chart", "lanes.svg",
                              "--chart-kind", "lanes"}));
        QCOMPARE(run.exitCode(), 0);
        VERIFY_CONTAINS(run.output(), "Where the time went");
        const QString id =
            QRegularExpression("saved as result (\\d+)").match(QString::fromStdString(run.messages())).captured(1);
        VERIFY_CONTAINS(run.output(), "pragmascope cure " + id.toStdString() + " reconnect-cost");
        VERIFY_CONTAINS(run.file("lanes.svg"), "readers 7");

        Program unknown({"cure", "last", "pinned-wal"});
        QCOMPARE(unknown.exitCode(), 2);
        VERIFY_CONTAINS(unknown.messages(), "It has reconnect-cost");
        Program cure({"cure", "last", "reconnect-cost", "--json", "-"});
        QCOMPARE(cure.exitCode(), 0);
        const QJsonObject tested = cure.json();
        QCOMPARE(tested["cells"][0]["groups"]["readers"]["probe"]["connects"], 1500);
        QCOMPARE(tested["cells"][1]["groups"]["readers"]["probe"]["connects"], 0);
    }

    void aCrashLosesOnlyTheTrialInFlight() {
        const TemporaryFolder work;
        Program run(endlessRun(work));
        QVERIFY(run.announces("2/2"));
        run.send(SIGKILL);
        QCOMPARE(run.exitCode(), -1);
        Program exported({"export", "last", "--json", "-"});
        QCOMPARE(exported.exitCode(), 0);
        const QJsonObject result = exported.json();
        QCOMPARE(result["status"], "cancelled");
        QCOMPARE(result["cells"][0]["status"], "completed");
        QTRY_COMPARE_WITH_TIMEOUT(entriesIn(work.path()), 0, patienceMs);
    }

    void anUnmetRequirementExitsWithThreeAfterWritingItsFiles() {
        Program run(twoCells({"--require", "readers.ops >= 0", "--require", "readers.ops < 0", "--csv", "c.csv"}));
        QCOMPARE(run.exitCode(), 3);
        VERIFY_CONTAINS(run.messages(), "readers.ops < 0 does not hold in WAL");
        VERIFY_CONTAINS(run.file("c.csv"), "DELETE");
        QCOMPARE(Program({"export", "last", "--require", "readers.ops >= 0"}).exitCode(), 0);
        Program idle(quickRun({"--set", "groups.writer.rate=0", "--require", "writer.p99_ms < 5000"}));
        QCOMPARE(idle.exitCode(), 3);
        VERIFY_CONTAINS(idle.messages(), "it was not measured");
    }

    void anExportThatFailsLeavesTheOldFileWhole() {
        const TemporaryFolder folder;
        writeFile(folder / "r.html", "the old report");
        QCOMPARE(Program(twoCells()).exitCode(), 0);
        // A limit on the size of files stands in for a full disk.
        QProcess limited;
        limited.start("sh", {"-c", R"(trap '' XFSZ; ulimit -f 8; exec "$@")", "sh", programPath(), "export", "last",
                             "--report", (folder / "r.html").c_str()});
        QVERIFY(limited.waitForFinished(patienceMs));
        QCOMPARE(limited.exitCode(), 1);
        QCOMPARE(contentOf(folder / "r.html"), "the old report"s);
        QCOMPARE(entriesIn(folder.path()), 1);
    }
};

const RegisterSuite<HistoryCommandsTest> historyCommandsTest;

} // namespace pragmascope::test

#include "history_commands_test.moc"
