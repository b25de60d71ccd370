#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/summaries/answer.h"
#include "core/summaries/captions.h"
#include "core/summaries/detail_tables.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "tests/support/folders.h"
#include "tests/ui/window_driver.h"
#include "ui/cell_charts/worker_chart.h"
#include "ui/timeline/strips.h"
#include "ui/timeline/timeline_chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/tile.h"

#include <QScrollBar>
#include <QTableView>

#include <csignal>
#include <numeric>

namespace pragmascope::test {
namespace {

int scratchFolders() {
    return entriesIn(qEnvironmentVariable("XDG_CACHE_HOME").toStdString() + "/pragmascope", "scratch");
}

void waitForSamples(WindowDriver& driver, std::size_t cell) {
    WindowDriver::waitUntil([&] {
        const auto& cells = driver.result().cells;
        return cell < cells.size() && !cells[cell].trials.empty() && !cells[cell].trials.back().points.empty();
    });
}

} // namespace

class RunningTest : public QObject {
    Q_OBJECT

private slots:
    void runFillsTheTableAndAnswers() {
        WindowDriver driver(quickHeadline());
        QVERIFY(!driver.find("export").isEnabled());
        driver.click("run");
        QVERIFY(driver.shows("stop") && !driver.shows("run"));
        driver.waitForTheEnd();

        const Result& result = driver.result();
        QCOMPARE(result.status, Status::Completed);
        QCOMPARE(driver.textOf("headline"), qt(answerOf(result)->sentence));
        QCOMPARE(driver.tableText(4, ""), "DELETE · 1,000 writes/s");
        for (int row = 0; row < 6; ++row) {
            QCOMPARE(driver.tableText(row, "Reads/s"), qt(formatNumber(result.cells[row].figures(0)->opsPerSecond)));
        }
        QVERIFY(driver.shows("run") && driver.find("export").isEnabled());
        QCOMPARE(scratchFolders(), 0);
        driver.click("cellsTab");
        QVERIFY(driver.shows("drawing") && !driver.shows("timeline"));
        QCOMPARE(driver.window().size(), QSize(1280, 720));
    }

    void clickingABandShowsItsCell() {
        WindowDriver driver(quickHeadline({"groups.writer.rate=0"}));
        driver.click("run");
        driver.waitForTheEnd();
        driver.click("layout:timeline");
        QWidget& chart = driver.find("timeline");
        for (const int quarter : {3, 1}) {
            QTest::mouseClick(&chart, Qt::LeftButton, {}, {chart.width() * quarter / 4, chart.height() / 2});
            QCOMPARE(driver.find<QTableView>("cells").currentIndex().row(), quarter / 2);
        }
    }

    void writersAloneLeadWithWritesAndShowEachWorker() {
        WindowDriver driver(readExperiment(R"(
            dataset = { name = "chirp", scale = 0.001 }
            pragmas = { journal_mode = "delete", synchronous = "off", busy_timeout = 60000 }
            groups.writers = { threads = 3, count = 30, begin = "immediate", do = { post = 1, like = 1 } }
        )",
                                           "writers"));
        driver.click("run");
        driver.waitForTheEnd();
        const Result& result = driver.result();
        QCOMPARE(stripsOf(result), (std::vector{Strip::Throughput, Strip::Latency, Strip::Busy}));
        QCOMPARE(Timeline(result, 0).extent().to, toSeconds(std::max(sampleInterval, result.cells[0].measured())));

        const std::vector<std::int64_t> commits = commitsByWorker(result.cells[0], 0);
        QCOMPARE(commits.size(), 3U);
        QCOMPARE(std::reduce(commits.begin(), commits.end()), result.cells[0].figures(0)->tally.commits);
        driver.click("workersTab");
        QVERIFY(driver.shows("workerChart") && !driver.shows("errorsTable"));
        for (const auto& [tab, table] : {std::pair("operationsTable", operationsTableOf(result)),
                                         std::pair("workersTable", workersTableOf(result))}) {
            driver.click(tab);
            QCOMPARE(driver.tableText(0, ""), qt(table.labels.at(0)));
            QCOMPARE(driver.tableText(0, qt(table.columns.back().title)), qt(table.rows.at(0).back()));
        }
        driver.click("export");
        QCOMPARE(driver.find<QComboBox>("chart").currentText(), "Fairness: writers");
    }

    void errorsHaveATable() {
        WindowDriver driver(readExperiment(R"toml(
            dataset.sql = "CREATE TABLE t(n UNIQUE); INSERT INTO t VALUES (1)"
            pragmas = { journal_mode = "wal", busy_timeout = 60000 }
            operations = { look.sql = "SELECT n FROM t", clash.sql = "INSERT INTO t VALUES (1)" }
            groups = { readers = { do = "look", count = 5 }, writer = { do = "clash", count = 7 } }
        )toml",
                                           "errors"));
        driver.click("run");
        driver.waitForTheEnd();
        driver.click("errorsTable");
        const SummaryTable errors = errorsTableOf(driver.result());
        QCOMPARE(driver.find<QTableView>("cells").model()->rowCount(), 1);
        QCOMPARE(driver.tableText(0, qt(errors.columns.at(0).title)), qt(errors.rows.at(0).at(0)));
    }

    void liveFiguresFollowTheGroupAndNothingMovesWhenTheRunEnds() {
        WindowDriver driver(smallExperiment({"run.duration=100ms,1h"}));
        const QRect before = driver.find("charts").geometry();
        driver.click("run");
        waitForSamples(driver, 1);
        QVERIFY(driver.find<Tile>("tile").content().caption.startsWith("Reads"));
        driver.click("tab:writer");
        QVERIFY(driver.find<Tile>("tile").content().caption.startsWith("Writes"));
        const QPoint running = driver.find("charts").mapTo(&driver.window(), QPoint());
        driver.click("stop");
        driver.waitForTheEnd();
        QVERIFY(!driver.shows("tile"));
        QCOMPARE(driver.find("charts").mapTo(&driver.window(), QPoint()), running);
        QCOMPARE(driver.find("charts").geometry(), before);
    }

    void aResultIsKeptWhileAnotherExperimentIsLookedAt() {
        WindowDriver driver(smallExperiment());
        driver.click("run");
        driver.waitForTheEnd();
        const QString answer = driver.textOf("headline");
        driver.click("experiment");
        driver.click("card:mmap-cliff");
        QCOMPARE(driver.textOf("headline"), qt(driver.page().experiment().question));
        driver.click("bannerAction");
        QCOMPARE(driver.textOf("headline"), answer);
        driver.click("about");
        QVERIFY(driver.shows("explanation"));
    }

    void stopKeepsTheFinishedCells() {
        WindowDriver driver(
            quickHeadline({"pragmas.journal_mode=wal", "groups.writer.rate=0", "run.duration=100ms,1h"}));
        driver.click("run");
        waitForSamples(driver, 1);
        driver.click("stop");
        driver.waitForTheEnd();
        QCOMPARE(driver.result().status, Status::Cancelled);
        QCOMPARE(driver.result().cells[0].status, Status::Completed);
        QVERIFY(driver.tableText(0, "Reads/s") != "–");
        QVERIFY(driver.tableText(1, "").endsWith("(cancelled)"));
        QCOMPARE(driver.tableText(1, "Reads/s"), "–");
        QVERIFY(!driver.shows("bannerMessage"));
        QCOMPARE(scratchFolders(), 0);
    }

    void liveChipsActAtOnceAndLeaveMarkers() {
        WindowDriver driver(quickHeadline());
        const Experiment before = driver.page().experiment();
        driver.click("playLive");
        waitForSamples(driver, 0);
        driver.click("pragmas.mmap_size/0");
        waitForSamples(driver, 1);
        QVERIFY(!driver.find<QPushButton>("pragmas.mmap_size/256MiB").isChecked());
        driver.click("pragmas.journal_mode/delete");
        waitForSamples(driver, 2);
        driver.click("stop");
        driver.waitForTheEnd();

        const Result& result = driver.result();
        QCOMPARE(result.status, Status::Completed);
        QCOMPARE(result.cells[0].effective(0, "mmap_size"), Value(std::int64_t{256} << 20));
        QCOMPARE(result.cells[1].effective(0, "mmap_size"), Value(std::int64_t{0}));
        QCOMPARE(result.cells[2].effective(0, "journal_mode"), Value("delete"));
        const Timeline timeline(result, 0);
        const std::vector<Marker> markers = timeline.markers({0, 1000});
        QCOMPARE(markers.at(1).label, "mmap off");
        QCOMPARE(markers.at(1).time, toSeconds(result.cells[0].trials[0].measured));
        QCOMPARE(markers.at(2).label, "DELETE");
        QCOMPARE(driver.tableText(2, ""), "→ DELETE");
        QVERIFY(driver.page().experiment() == before);
        QCOMPARE(driver.find<QTableView>("cells").horizontalScrollBar()->maximum(), 0);

        // A change that has scrolled away still shows at the left edge.
        QCOMPARE(Timeline(result, 0).markers({markers.at(1).time + 0.001, 1000}).at(0).label,
                 "WAL · 1,000 writes/s · mmap off");
        VERIFY_CONTAINS(describeSettings(result, 1), "mmap_size=0");
    }

    void livePlayGivesEachSettingItsColourAndItsPlaceInTheExperiment() {
        WindowDriver driver(quickHeadline({"pragmas.journal_mode=wal"}));
        driver.click("playLive");
        std::size_t stretch = 0;
        for (const char* chip : {"pragmas.mmap_size/0", "pragmas.journal_mode/delete", "pragmas.journal_mode/wal"}) {
            waitForSamples(driver, stretch++);
            driver.click(chip);
        }
        waitForSamples(driver, stretch);
        driver.click("stop");
        driver.waitForTheEnd();

        const Result result = readResult(resultJson(driver.result()), "the export");
        QCOMPARE(mapped(result.cells, [](const CellResult& cell) { return cell.cell.series; }),
                 (std::vector{1, 1, 3, 1}));
        const Experiment& played = result.experiment;
        QCOMPARE(played.comparedAxis()->key, keyNamed("pragmas.journal_mode"));
        QCOMPARE(played.valuesOf(keyNamed("pragmas.journal_mode")), (Values{"wal", "delete"}));
        QCOMPARE(played.valuesOf(keyNamed("pragmas.mmap_size")), (Values{std::int64_t{256} << 20, std::int64_t{0}}));
        QCOMPARE(played.valuesOf(keyNamed("groups.writer.rate")), Values{1000.0});
        QCOMPARE(result.cells[2].cell.settings[keyNamed("pragmas.journal_mode")], Value("delete"));
    }

    void pauseStopsTheClockAndTheChartScrollsBack() {
        WindowDriver driver(quickHeadline());
        driver.click("playLive");
        const auto measured = [&] { return driver.result().cells[0].trials[0].measured; };
        WindowDriver::waitUntil([&] { return measured() > 1500ms; });
        driver.click("pause");
        WindowDriver::waitUntil([&] { return driver.page().run()->progress().activity == "Paused"; });
        const Duration atPause = measured();
        QTest::qWait(450);
        QCOMPARE(measured(), atPause);

        auto& chart = driver.find<TimelineChart>("timeline");
        QTest::keyClicks(&chart, QString(15, '+'));
        QVERIFY(qFuzzyCompare(chart.range().span(), 1));
        QTest::keyClick(chart.findChild<QScrollBar*>(), Qt::Key_Home);
        QCOMPARE(chart.range().from, 0.0);
        driver.click("pause");
        WindowDriver::waitUntil([&] { return measured() > atPause; });
        QCOMPARE(chart.range().from, 0.0);
    }

    void aRunnerThatDiesIsNamedAndSweptUp() {
        WindowDriver driver(smallExperiment({"run.duration=1h"}));
        driver.click("run");
        waitForSamples(driver, 0);
        kill(static_cast<pid_t>(driver.page().run()->runnerProcessId()), SIGKILL);
        driver.waitForTheEnd();
        VERIFY_CONTAINS(driver.textOf("bannerMessage").toStdString(), "runner died of signal 9");
        QCOMPARE(scratchFolders(), 0);
    }

    void anUnusableWorkFolderIsNamed() {
        const TemporaryFolder folder;
        writeFile(folder / "file", "");
        WindowDriver driver(smallExperiment());
        driver.click("moreSettings");
        driver.type("workFolder", qt((folder / "file/inside").string()));
        driver.click("run");
        driver.waitForTheEnd();
        VERIFY_CONTAINS(driver.textOf("bannerMessage").toStdString(), "file/inside: Not a directory");
    }

    void closingMidRunStopsItFirst() {
        WindowDriver driver(smallExperiment({"run.duration=1h"}));
        driver.click("run");
        waitForSamples(driver, 0);
        driver.window().close();
        WindowDriver::waitUntil([&] { return !driver.window().isVisible(); });
        QCOMPARE(driver.result().status, Status::Cancelled);
        QCOMPARE(scratchFolders(), 0);
    }

    void aFindingsNextStepRuns() {
        WindowDriver driver(smallExperiment({"groups.writer.rate=10000000"}));
        driver.click("run");
        driver.waitForTheEnd();
        driver.click("rate-not-reached/open");
        driver.click("rate-not-reached/nextStep");
        driver.waitForTheEnd();
        QCOMPARE(driver.result().cells[0].spec.workload.groups[1].pace.rate, 1'000'000.0);
    }
};

const RegisterSuite<RunningTest> runningTest;

} // namespace pragmascope::test

#include "running_test.moc"
