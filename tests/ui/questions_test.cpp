// Asks questions by chips alone, and shapes the answer's chart, as a new user would.

#include "tests/ui/window_driver.h"
#include "ui/results/results_page.h"
#include "ui/timeline/timeline_chart.h"
#include "ui/widgets/controls.h"

#include <QClipboard>
#include <QLabel>

namespace pragmascope::test {

class QuestionsTest : public QObject {
    Q_OBJECT

    static Key comparedIn(WindowDriver& driver) { return driver.page().experiment().comparedAxis()->key; }

    static void runToTheEnd(WindowDriver& driver) {
        driver.click("run");
        driver.waitForTheEnd();
    }

private slots:
    void theAnswerFollowsTheLastSettingToGetASecondValue() {
        WindowDriver driver(quickHeadline());
        const Experiment original = driver.page().experiment();
        driver.click("pragmas.cache_size/-2000");
        QCOMPARE(comparedIn(driver), keyNamed("pragmas.cache_size"));
        QCOMPARE(driver.textOf("headline"), "Page cache: 62.5 MiB versus 2 MiB");
        QVERIFY(driver.shows("pragmas.cache_size/compared"));

        // Switching mmap off passes through two values, and taking a value away asks nothing new.
        for (const char* chip : {"pragmas.mmap_size/0", "pragmas.mmap_size/256MiB", "groups.writer.rate/max"}) {
            driver.click(chip);
        }
        QCOMPARE(comparedIn(driver), keyNamed("pragmas.cache_size"));
        driver.click("groups.writer.rate/compare");
        QCOMPARE(comparedIn(driver), keyNamed("groups.writer.rate"));

        for (const char* chip : {"groups.writer.rate/max", "pragmas.mmap_size/256MiB", "pragmas.mmap_size/0",
                                 "pragmas.cache_size/-2000"}) {
            driver.click(chip);
        }
        QVERIFY(driver.page().experiment() == original);
    }

    void aResultIsTitledByWhatItVariedAndItsPresetIsOfferedAndMarked() {
        WindowDriver driver(quickHeadline({"groups.writer.rate=100"}));
        driver.click("pragmas.journal_mode/delete");
        driver.click("pragmas.cache_size/-2000");
        runToTheEnd(driver);
        QVERIFY(driver.textOf("headline").contains("page cache"));
        QCOMPARE(driver.textOf("badge"), "One round");
        QCOMPARE(History().list({.most = 1}).at(0).title, "Page cache: 62.5 MiB versus 2 MiB"s);
        QCOMPARE(History().list({.words = "WAL versus DELETE cache", .most = 1}).size(), 1U);

        driver.click("place:gallery");
        driver.waitForText("card:wal-vs-delete/runMark", "run");
        QCOMPARE(driver.textOf("card:sqlite-vs-duckdb/runMark"), "");
        driver.click("place:run");
        driver.click("similarPreset");
        QCOMPARE(driver.page().experiment().title, "The page cache"s);
    }

    void theLengthIsOneClickFromTheEstimate() {
        WindowDriver driver(quickHeadline());
        driver.chooseFromMenu("trialLength", "10 s");
        QCOMPARE(driver.textOf("trialLength"), "10 s each ▾");
        QCOMPARE(driver.textOf("timeToRun"), "· about 60 s");
    }

    void buildingTheDatasetIsInTheEstimateAndShowsWhereTheChartsWillBe() {
        WindowDriver driver(smallExperiment({"dataset.scale=2", "dataset.seed=18"}));
        QCOMPARE(driver.textOf("timeToRun"), "· about 11 s");
        driver.click("run");
        driver.waitForText("charts/preparing", "Building the dataset");
        driver.click("stop");
        driver.waitForTheEnd();
        QVERIFY(driver.shows("timeline"));
    }

    void theChartsHaveHalfTheWindowAndThePanelFoldsAway() {
        WindowDriver driver(quickHeadline());
        driver.window().resize(1366, 768);
        runToTheEnd(driver);
        const QSize before = driver.find("timeline").size();
        QVERIFY(before.height() >= 768 / 2);
        driver.click("fold");
        QVERIFY(!driver.shows("pragmas.journal_mode") && driver.shows("run"));
        QVERIFY(driver.find("timeline").width() > before.width());
        driver.click("unfold");
        QCOMPARE(driver.find("timeline").size(), before);
    }

    void chartChoicesAreSavedWithTheResultAndSharedWithExportAndPresentation() {
        WindowDriver driver(quickHeadline({"groups.writer.rate=100"}));
        runToTheEnd(driver);
        driver.chooseFromMenu("chartMenu", "Read p99");
        QVERIFY(std::ranges::count(driver.find<TimelineChart>("timeline").strips(), Strip::Latency) == 0);
        driver.chooseByRightClick("timeline", {200, 60}, "Add a note");
        driver.write("noteTime", "9 s");
        driver.click("keepNote");
        VERIFY_CONTAINS(driver.textOf("noteDialog/bannerMessage").toStdString(), "from 0 s to 200 ms");
        driver.write("noteTime", "100 ms");
        driver.type("noteText", "Look here");
        driver.click("export");
        driver.chooseFromMenu("exportChartMenu", "Footer");
        driver.click("close");
        driver.click("present");
        driver.chooseFromMenu("presentedChartMenu", "DELETE");
        driver.click("leave");

        const ChartChoices& charts = driver.result().charts;
        QCOMPARE(charts.notes.at(0).text, "Look here"s);
        QCOMPARE(charts.notes.at(0).at, Duration(100ms));
        QVERIFY(!charts.footer && charts.hiddenSeries == std::vector{1});
        WindowDriver::waitUntil([&] { return History().load(*driver.page().recording()->id()).charts == charts; });

        driver.click("place:results");
        WindowDriver::waitUntil([&] { return driver.window().resultsPage().shownResult() != nullptr; });
        driver.chooseFromMenu("chartMenu", "Change “Look here”");
        driver.click("removeNote");
        WindowDriver::waitUntil([&] { return History().load(*driver.page().recording()->id()).charts.notes.empty(); });
    }

    void aRightClickCopiesAsTheLastExportWasMade() {
        WindowDriver driver(quickHeadline({"groups.writer.rate=0"}));
        runToTheEnd(driver);
        driver.click("export");
        driver.click("post");
        driver.click("close");
        driver.chooseByRightClick("timeline", {200, 60}, "Copy the chart");
        QTRY_COMPARE(QGuiApplication::clipboard()->image().size(), QSize(1760, 1240));
        driver.chooseByRightClick("timeline", {200, 60}, "Export");
        QVERIFY(driver.find<QPushButton>("post").isChecked());
        driver.click("slide");
    }
};

const RegisterSuite<QuestionsTest> questionsTest;

} // namespace pragmascope::test

#include "questions_test.moc"
