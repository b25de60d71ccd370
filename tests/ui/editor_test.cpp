#include "core/editing/editing.h"
#include "core/experiment_files/experiment_writer.h"
#include "core/experiment_files/presets.h"
#include "core/sql/generators.h"
#include "tests/support/folders.h"
#include "tests/ui/window_driver.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace pragmascope::test {

class EditorTest : public QObject {
    Q_OBJECT

    static Values valuesOf(WindowDriver& driver, std::string_view key) {
        const Experiment& experiment = driver.page().experiment();
        return experiment.valuesOf(Key::parse(key, experiment.groups));
    }

private slots:
    void aWorkloadIsBuiltFromScratchAndRun() {
        WindowDriver driver;
        driver.click("new");
        driver.click("outline/dataset");
        driver.write("sql", "CREATE TABLE notes(id INTEGER PRIMARY KEY, body);\nCREATE TABLE tags(name)");
        driver.click("add:operation");
        driver.type("page/name", "tag");
        driver.write("sql", "INSERT INTO tags VALUES (:name)");
        WindowDriver::waitUntil([&] { return driver.shows("parameter:name"); });
        driver.write("parameter:name/generator", "text(8)");
        driver.click("groupForIt");
        driver.type("page/name", "taggers");
        driver.click("page/groups.taggers.count/more");
        driver.type("page/groups.taggers.count", "25");
        driver.click("add:check");
        driver.write("sql", "SELECT count(*) FROM tags");
        driver.select("growsBy", "tag");
        for (const char* group : {"group:readers", "group:writer"}) {
            driver.click(group);
            driver.click("remove");
        }
        driver.waitForText("vetting", "accepts every statement");

        driver.click("run");
        driver.waitForTheEnd();
        const CellResult& cell = driver.result().cells.at(0);
        QCOMPARE(driver.result().experiment.groups, std::vector{"taggers"s});
        QCOMPARE(generatorText(cell.spec.operations.at(0).parameters.at(0)), "text(8)"s);
        QCOMPARE(cell.figures(0)->tally.successes, 25);
        QCOMPARE(cell.checks().at(0).found, 25);
        QVERIFY(driver.shows("timeline"));
    }

    void sqlitesRefusalIsShownAtItsLine() {
        WindowDriver driver(starterExperiment());
        driver.click("edit");
        driver.click("operation:read_note");
        driver.write("sql", "SELECT 1;\nSELECT bdy FROM notes");
        driver.waitForText("page/message", "no such column: bdy");
        QVERIFY2(driver.textOf("page/message").startsWith("Line 2: "), qPrintable(driver.textOf("page/message")));
        driver.write("sql", "SELECT body FROM notes");
        driver.waitForText("page/message", "SQLite accepts");

        driver.click("outline/dataset");
        driver.write("sql", "CREATE TABLE other(n)");
        driver.click("build");
        driver.waitForText("vetting", "no such table: notes");
    }

    void aDatasetThatNeverEndsIsLeftBehind() {
        WindowDriver driver(starterExperiment());
        driver.click("edit");
        driver.click("outline/dataset");
        driver.write("sql", "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT max(i) FROM n");
        driver.click("build");
        driver.waitForText("vetting", "Waiting for SQLite");
        driver.click("done");
        WindowDriver::waitUntil([&] { return !driver.window().findChild<RunnerProcess*>(); });
    }

    void refusedTextIsKeptAndHoldsTheRunBack() {
        WindowDriver driver(starterExperiment());
        driver.click("edit");
        driver.click("operation:read_note");
        driver.write("parameter:id/generator", "unifrm(1, 2)");
        driver.click("group:writer");
        driver.click("experiment");
        driver.click("card:mmap-cliff");
        driver.click("experiment");
        driver.click("card:Not saved");
        driver.click("run");
        QVERIFY(!driver.page().run());
        QCOMPARE(driver.textOf("parameter:id/generator"), "unifrm(1, 2)");
        VERIFY_CONTAINS(driver.textOf("parameter:id/help").toStdString(), "\"uniform\"");

        driver.find<QPushButton>("parameter:id/generators").menu()->actions().at(1)->trigger();
        QCOMPARE(generatorText(driver.page().experiment().operations.at(0).parameters.at(0)),
                 generatorText(parseParameter("id", allGenerators()[1].example)));
        driver.click("done");
        QVERIFY(driver.shows("headline"));
    }

    void aGroupHasAMixSettingsAndPragmasOfItsOwn() {
        WindowDriver driver(starterExperiment());
        driver.click("edit");
        driver.click("mix/add_note");
        driver.write("weight:read_note", "9");
        driver.click("ownPragmas");
        driver.click("page/groups.readers.pragmas.busy_timeout/0");
        driver.click("groupDefaults");
        driver.click("page/group_defaults.begin/immediate");
        QCOMPARE(valuesOf(driver, "groups.readers.do"), Values{"{ read_note = 9, add_note = 1 }"});
        QCOMPARE(valuesOf(driver, "groups.writer.begin"), Values{"immediate"});
        QCOMPARE(valuesOf(driver, "groups.readers.pragmas.busy_timeout"), Values{std::int64_t{0}});
        driver.click("group:readers");
        driver.click("page/groups.readers.pragmas.busy_timeout/reset");
        QCOMPARE(valuesOf(driver, "groups.readers.pragmas.busy_timeout"), Values{std::int64_t{5000}});
    }

    void renamingCarriesTheChipsAlongAndRemovalCanBeUndone() {
        WindowDriver driver;
        driver.click("edit");
        driver.click("group:writer");
        driver.type("page/name", "readers");
        VERIFY_CONTAINS(driver.textOf("nameError").toStdString(), "Another group is named");
        driver.type("page/name", "poster");
        QVERIFY(driver.find<QPushButton>("groups.poster.rate/1000").isChecked());
        const Experiment renamed = driver.page().experiment();

        driver.click("remove");
        QVERIFY(!driver.shows("group:poster") && !driver.shows("groups.poster.rate"));
        driver.click("bannerAction");
        QVERIFY(driver.page().experiment() == renamed);
        QCOMPARE(driver.textOf("page/name"), "poster");
    }

    void aDatasetsOperationCanBeChangedAndReverted() {
        WindowDriver driver(smallExperiment());
        driver.click("edit");
        driver.click("operation:point");
        const QString builtIn = driver.textOf("sql");
        QVERIFY(!driver.shows("remove"));
        driver.write("sql", "SELECT 2");
        driver.waitForText("remove", "Revert");
        driver.click("remove");
        QVERIFY(driver.page().experiment() == smallExperiment());
        QCOMPARE(driver.textOf("sql"), builtIn);
    }

    void theDatasetCanBeBuiltInOrAScript() {
        const TemporaryFolder folder;
        writeFile(folder / "make.sql", "CREATE TABLE notes(id INTEGER PRIMARY KEY, body)");
        WindowDriver driver(starterExperiment());
        driver.click("edit");
        driver.click("outline/dataset");
        const QString typed = driver.textOf("sql");
        driver.click("source:name");
        driver.click("dataset:chirp");
        QCOMPARE(valuesOf(driver, "dataset.name"), Values{"chirp"});
        driver.click("source:script");
        driver.click("chooseScript");
        driver.answerFileDialog(qt((folder / "make.sql").string()));
        driver.waitForText("vetting", "accepts every statement");
        QCOMPARE(valuesOf(driver, "dataset.script"), Values{(folder / "make.sql").string()});
        driver.click("source:sql");
        QCOMPARE(driver.textOf("sql"), typed);
        QCOMPARE(valuesOf(driver, "dataset.script"), Values{Value()});
    }

    void theCommandAndTheFileFollowTheExperiment() {
        const TemporaryFolder folder;
        WindowDriver driver;
        driver.click("edit");
        driver.click("outline/source");
        driver.click("pragmas.synchronous/full");
        driver.click("copy:command");
        QCOMPARE(QApplication::clipboard()->text(),
                 "pragmascope run wal-vs-delete --set pragmas.synchronous=normal,full --along pragmas.synchronous");
        driver.click("copy:toml");
        QCOMPARE(QApplication::clipboard()->text().toStdString(), writeExperiment(driver.page().experiment()));

        driver.click("add:group");
        driver.click("outline/source");
        QVERIFY(driver.shows("commandNote"));
        driver.click("saveToml");
        const QString path = qt((folder / "my own.toml").string());
        driver.answerFileDialog(path);
        driver.waitForText("command", "pragmascope run '" + path + "'");
        QCOMPARE(loadExperiment(path.toStdString()).groups.size(), 3U);
        QVERIFY(!driver.shows("commandNote") && driver.page().unsavedTitles().isEmpty());
    }

    void quittingAsksAboutEdits() {
        WindowDriver driver;
        driver.click("edit");
        driver.click("add:operation");
        QTest::keyClick(&driver.window(), Qt::Key_Q, Qt::ControlModifier);
        QVERIFY(driver.shows("stay") && driver.window().isVisible());
        driver.click("discard");
        WindowDriver::waitUntil([&] { return !driver.window().isVisible(); });
    }
};

const RegisterSuite<EditorTest> editorTest;

} // namespace pragmascope::test

#include "editor_test.moc"
