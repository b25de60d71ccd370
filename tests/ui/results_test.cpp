#include "core/result/comparison.h"
#include "core/result_files/result_json.h"
#include "tests/result/made_up_results.h"
#include "tests/support/folders.h"
#include "tests/ui/window_driver.h"
#include "ui/cell_charts/drawing_view.h"
#include "ui/results/results_page.h"
#include "ui/widgets/controls.h"

#include <QLabel>
#include <QListView>
#include <QMenu>
#include <QPushButton>
#include <QTableWidget>

namespace pragmascope::test {
namespace {

Result saved(const std::string& title, std::int64_t walReads = 2000) {
    Result result =
        withRounds({"pragmas.journal_mode=wal,delete"}, {{walReads, walReads, walReads}, {999, 1000, 1001}});
    result.experiment.title = title;
    result.startedAt = WallTime(std::chrono::seconds(walReads));
    return result;
}

class ResultsDriver : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    /// Each name is followed by a semicolon.
    void waitForList(const QString& names) {
        const QAbstractItemModel& model = *find<QListView>("resultList").model();
        waitUntil([&] {
            QString listed;
            for (int row = 0; row < model.rowCount(); ++row) {
                listed += model.index(row, 0).data().toString() + ';';
            }
            return listed == names;
        });
    }

    void clickRow(int row) {
        auto& list = find<QListView>("resultList");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(list.model()->index(row, 0)).center());
    }

    const Result& waitForResult(const std::string& title) {
        const ResultsPage& results = window().resultsPage();
        waitUntil([&] { return results.shownResult() && results.shownResult()->title() == title; });
        return *results.shownResult();
    }

    void import(const std::filesystem::path& file) {
        click("import");
        answerFileDialog(qt(file.string()));
    }
};

} // namespace

class ResultsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QFile::remove(defaultHistoryFile()); }

    void aRunIsSavedAndGrowsByMoreRounds() {
        ResultsDriver driver(quickHeadline({"groups.writer.rate=0", "run.duration=50ms"}));
        driver.click("place:results");
        driver.waitForText("emptyTitle", "No results yet");
        driver.click("toRunPage");
        driver.click("run");
        driver.waitForTheEnd();
        VERIFY_CONTAINS(driver.textOf("badge").toStdString(), "One round");
        driver.click("moreRounds");
        driver.waitForTheEnd();
        QCOMPARE(comparisonsOf(driver.result()).at(0).rounds, 5);

        driver.click("place:results");
        driver.waitForList("WAL versus DELETE;");
        QCOMPARE(resultJson(driver.waitForResult("WAL versus DELETE")), resultJson(driver.result()));
        driver.click("runAgain");
        driver.waitForTheEnd();
        driver.click("place:results");
        driver.waitForList("WAL versus DELETE;WAL versus DELETE;");
        QCOMPARE(driver.window().size(), QSize(1280, 720));
    }

    void aResultIsRunUntilItIsSettled() {
        ResultsDriver driver;
        Experiment experiment =
            smallExperiment({"groups.readers.count=100, 500", "groups.writer.rate=0", "run.duration=50s"});
        experiment.compareMetric = metricNamed("readers.ops");
        driver.window().runPage().setExperiment(experiment);
        driver.click("run");
        driver.waitForTheEnd();
        driver.click("settle");
        driver.waitForTheEnd();
        QCOMPARE(comparisonsOf(driver.result()).at(0).rounds, 5);
        QCOMPARE(comparisonsOf(driver.result()).at(0).verdict, Verdict::Higher);
        QVERIFY(!driver.window().runPage().findChild<QWidget*>("settle")->isVisible());
    }

    void aResultIsRenamedFoundDeletedAndBroughtBack() {
        const ResultId id = History().import(saved("First"));
        History().import(saved("Second", 3000));
        ResultsDriver driver;
        driver.click("place:results");
        driver.waitForList("Second;First;");
        driver.clickRow(1);
        driver.type("resultName", "<b>x</b>");
        driver.type("resultNote", "on the laptop");
        driver.waitForList("Second;<b>x</b>;");
        driver.write("searchResults", "Laptop");
        driver.waitForList("<b>x</b>;");
        driver.waitForResult("<b>x</b>");

        driver.click("deleteResult");
        driver.waitForText("emptyTitle", "No result matches");
        QCOMPARE(driver.textOf("bannerMessage"), "Deleted “<b>x</b>”.");
        QCOMPARE(driver.find<QLabel>("bannerMessage").textFormat(), Qt::PlainText);
        driver.click("bannerAction");
        driver.waitForList("Second;<b>x</b>;");
        QCOMPARE(History().load(id).note, "on the laptop"s);
    }

    void anImportedResultOpensWithItsChartsAndABadOneIsRefused() {
        const TemporaryFolder folder;
        const std::string file = resultJson(saved("Theirs"));
        writeFile(folder / "good.json", file);
        writeFile(folder / "cut.json", file.substr(0, file.size() / 2));
        ResultsDriver driver;
        driver.click("place:results");
        driver.import(folder / "cut.json");
        driver.waitForText("bannerMessage", "truncated");
        driver.import(folder / "good.json");
        QCOMPARE(resultJson(driver.waitForResult("Theirs")), file);
        QVERIFY(driver.shows("timeline") && !driver.shows("bannerMessage"));
        driver.click("cellsTab");
        QCOMPARE(driver.find<DrawingView>("drawing").drawing().whiskers.size(), 2U);
        driver.select("cellChart", "Ratios");
        QCOMPARE(driver.find<DrawingView>("drawing").drawing().notes.at(0).text, "0.5× · lower");
    }

    void theChosenBaselineIsShownAndKept() {
        const ResultId id = History().import(saved("One"));
        ResultsDriver driver;
        driver.click("place:results");
        const Result& shown = driver.waitForResult("One");
        driver.chooseFromMenu("baseline", "Against DELETE");
        QTRY_COMPARE(comparisonsOf(shown).at(0).verdict, Verdict::Higher);
        QTRY_COMPARE(comparisonsOf(History().load(id)).at(0).baseline, 1U);
        driver.chooseFromMenu("baseline", "Read p99");
        QTRY_COMPARE(History().load(id).experiment.headlineMetric().text(), "readers.p99_ms"s);
        VERIFY_CONTAINS(driver.textOf("headline").toStdString(), "p99");
    }

    void twoResultsStandSideBySide() {
        Result other = saved("Second", 6000);
        other.environment.cores = 8;
        History().import(saved("First"));
        History().import(other);
        ResultsDriver driver;
        driver.click("place:results");
        driver.waitForResult("Second");
        driver.click("compareWith");
        driver.clickRow(1);
        driver.waitForText("sideHeadline", "reads were 3× as fast in “Second” as in “");
        VERIFY_CONTAINS(driver.textOf("sideCaveats").toStdString(), "different times");
        QVERIFY(driver.shows("timeline"));
        driver.click("sideBars");
        QCOMPARE(driver.find<DrawingView>("drawing").drawing().y.ticks.begin()->second, "DELETE · B");
        QCOMPARE(driver.find<QTableWidget>("differences").item(0, 0)->text(), "cores");
        driver.clickRow(1);
        driver.waitForResult("First");
    }

    void aComparisonIsSavedAsAReport() {
        History().import(saved("<b>First</b>"));
        History().import(saved("Second", 6000));
        ResultsDriver driver;
        driver.click("place:results");
        driver.waitForResult("Second");
        driver.click("compareWith");
        driver.clickRow(1);
        driver.waitForText("sideHeadline", "3× as fast");
        const TemporaryFolder folder;
        const auto exported = [&](const QString& entry, const std::string& name) {
            const QString path = qt((folder / name).string());
            driver.chooseFromMenu("exportSides", entry);
            driver.answerFileDialog(path);
            driver.waitForText("bannerMessage", "Saved " + path);
            return contentOf(folder / name);
        };
        const std::string html = exported("HTML", "both.html");
        for (const char* part : {"A: “&lt;b&gt;First&lt;/b&gt;”", "reads were 3× as fast in “Second” as in “",
                                 "different times", "<svg"}) {
            VERIFY_CONTAINS(html, part);
        }
        const std::string markdown = exported("Markdown", "both.md");
        VERIFY_CONTAINS(markdown, " ██████████ 2,000\n");
        VERIFY_CONTAINS(markdown, "the settings and the machine are the same");
        QVERIFY(exported("PDF", "both.pdf").starts_with("%PDF-"));
    }

    void aDamagedHistoryIsReported() {
        History().import(saved("One"));
        writeFile(defaultHistoryFile().toStdString(), std::string(4096, 'x'));
        ResultsDriver driver;
        driver.click("place:results");
        driver.waitForText("bannerMessage", "It is kept as");
    }
};

const RegisterSuite<ResultsTest> resultsTest;

} // namespace pragmascope::test

#include "results_test.moc"
