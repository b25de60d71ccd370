#include "core/sqlite/connection.h"
#include "core/summaries/answer.h"
#include "tests/support/folders.h"
#include "tests/ui/window_driver.h"
#include "ui/data/data_page.h"
#include "ui/results/results_page.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>
#include <QTableView>

namespace pragmascope::test {
namespace {

/// The page with a small database open, and its workload made.
class DataDriver : public WindowDriver {
public:
    DataDriver() {
        sqlite::Connection(file(), sqlite::OpenMode::Create)
            .execute(
                "CREATE TABLE \"<b>items\"(id INTEGER PRIMARY KEY, \"unit price\"); WITH RECURSIVE c(i) AS (SELECT 1 "
                "UNION ALL SELECT i + 1 FROM c LIMIT 2000) INSERT INTO \"<b>items\" SELECT i, i % 50 FROM c");
        drop(file());
        waitUntil([this] { return shows("snapshotNote"); });
        click("nextStep");
        waitUntil([this] { return find("workloadTab").isEnabled(); });
    }

    std::filesystem::path file() const { return folder / "shop.db"; }

    void drop(const std::filesystem::path& path) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path.c_str())});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QDropEvent release({9, 9}, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&window(), &enter);
        QApplication::sendEvent(&window(), &release);
    }

    QString cell(const QString& table, int row, int column) {
        return find<QTableView>(table).model()->index(row, column).data().toString().trimmed();
    }

    TemporaryFolder folder;
};

} // namespace

class DataPageTest : public QObject {
    Q_OBJECT

private slots:
    void aPastedMigrationRunsOnACopyBesideTheWorkload() {
        DataDriver driver;
        const std::string before = contentOf(driver.file());
        driver.click("checkMigration");
        driver.write("migrationScript", "BEGIN;\nCREATE INDEX by_price ON \"<b>items\"(\"unit price\");");
        driver.click("runMigration");
        QVERIFY(driver.textOf("migrationDialog/bannerMessage").startsWith("Line 1: this BEGIN has no COMMIT"));
        driver.write("migrationScript", "CREATE INDEX by_price ON \"<b>items\"(\"unit price\");\nDROP TABLE gone;");
        driver.click("runMigration");
        driver.waitForTheEnd();
        VERIFY_CONTAINS(answerOf(driver.result())->sentence, "The migration failed at line 2");
        const std::size_t migration = driver.result().groupIndex("migration");
        QCOMPARE(driver.result().cells.at(0).figures(migration)->tally.commits, 1);
        QCOMPARE(driver.result().cells.at(0).effectiveNumber(migration, "busy_timeout"), 5000);
        QVERIFY(contentOf(driver.file()) == before);
    }

    void aBusyFileIsBlockedOnlyAfterAClick() {
        WindowDriver driver;
        const TemporaryFolder folder;
        const std::filesystem::path file = folder / "busy.db";
        std::optional<sqlite::Connection> owner(std::in_place, file, sqlite::OpenMode::Create);
        owner->execute("PRAGMA synchronous = OFF; CREATE TABLE t(n); INSERT INTO t VALUES (zeroblob(60000000))");
        driver.window().dataPage().open(file.c_str());
        driver.click("place:data");
        WindowDriver::waitUntil([&] { return driver.shows("snapshotNote"); });
        owner->execute("BEGIN EXCLUSIVE");
        driver.click("nextStep");
        WindowDriver::waitUntil([&] {
            // The lock is free for microseconds, and a pass over the file takes many milliseconds.
            owner->execute("INSERT INTO t VALUES (1); COMMIT; BEGIN EXCLUSIVE");
            return driver.shows("bannerMessage");
        });
        QVERIFY(driver.textOf("bannerMessage").contains("commits too often"));
        owner.reset();
        driver.click("bannerAction");
        WindowDriver::waitUntil([&] { return driver.find("workloadTab").isEnabled(); });
    }

    void noExportOfARunNamesTheFolder() {
        DataDriver driver;
        driver.click("nextStep");
        driver.click("runWorkload");
        WindowDriver::waitUntil([&] { return driver.page().run() != nullptr; });
        driver.waitForTheEnd();
        const TemporaryFolder exports;
        driver.click("export");
        for (const char* button : {"saveJson", "saveCells", "report.html"}) {
            const std::filesystem::path file = exports / (button + ".html"s);
            driver.click(button);
            driver.answerFileDialog(file.c_str());
            driver.waitForText("bannerMessage", QString("Saved ") + file.c_str());
            VERIFY_CONTAINS(contentOf(file), "app");
            QVERIFY(contentOf(file).find(driver.folder.path()) == std::string::npos);
        }
    }

    void aFileGoesToAdviceByClicks() {
        DataDriver driver;
        WindowDriver::waitUntil([&] { return driver.cell("tables", 0, 2) == "2,000"; });
        driver.click("problem:locked-at-once");
        driver.waitForText("headline", "A workload of");
        driver.click("nextStep");
        driver.write("budget", "15s");
        driver.waitForText("needs", "at most 15 s");
        driver.click("nextStep");
        QVERIFY(!driver.page().isEnabled());
        WindowDriver::waitUntil([&] { return !driver.window().dataPage().tuning(); });
        driver.click("stack:rails");
        driver.click("stack:python");
        driver.click("copySnippet");
        QVERIFY2(QApplication::clipboard()->text().contains("IMMEDIATE"), qPrintable(driver.textOf("headline")));
        QVERIFY(driver.page().isEnabled());
        driver.click("confirmation");
        WindowDriver::waitUntil([&] {
            const Result* shown = driver.window().resultsPage().shownResult();
            return shown && shown->title().starts_with("Tuning");
        });
        driver.click("place:data");
        driver.click("problem:slow-reads");
        driver.click("tuneTab");
        QVERIFY(driver.shows("budget") && !driver.shows("copySnippet")); // That advice was for another problem.
    }

    void theEditorCompletesTriesAndKeeps() {
        DataDriver driver;
        driver.click("workloadTab");
        driver.click("newQuery");
        driver.write("sql", "SELECT * FROM \"<b>items\" WHERE un");
        WindowDriver::waitUntil([] { return QApplication::activePopupWidget() != nullptr; });
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QTest::keyClicks(&driver.find("sql"), " = 47");
        QVERIFY(driver.textOf("sql").endsWith("WHERE \"unit price\" = 47"));
        driver.click("tryOnce");
        driver.waitForText("outcome", "It read 40 rows");
        QVERIFY(driver.textOf("plan").contains("full scan"));
        QCOMPARE(driver.cell("rows", 0, 1), "47");
        driver.click("keep");
        driver.waitForText("headline", "1 with a full scan");
        QVERIFY(driver.textOf("sql").endsWith("= :unit_price"));

        for (int time = 0; time < 2; ++time) {
            driver.write("sql", "DELETE FROM \"<b>items\"");
            driver.click("tryOnce");
            driver.waitForText("outcome", "changed 2,000");
        }
        driver.write("sql", "SELECT zzz");
        driver.click("tryOnce");
        driver.waitForText("outcome", "No such column: zzz");
    }

    void queriesAndPragmasComeFromTheUser() {
        DataDriver driver;
        writeFile(
            driver.folder / "trace.log",
            "SELECT * FROM \"<b>items\" WHERE id = 1\nSELECT * FROM \"<b>items\" WHERE id = 2\nSELECT * FROM gone");
        driver.click("openQueries");
        driver.answerFileDialog((driver.folder / "trace.log").c_str());
        WindowDriver::waitUntil([&] { return driver.shows("notes"); });
        driver.waitForText("notes", "no such table: gone");
        QCOMPARE(driver.cell("operations", 0, 1), "app 100%");
        driver.click("tuneTab");
        driver.write("pasted", "PRAGMA synchronus = off");
        driver.click("nextStep");
        driver.waitForText("bannerMessage", "line 1");
        driver.write("pasted", "PRAGMA synchronous = off");
        driver.click("workloadTab");
        driver.click("runWorkload");
        QVERIFY(driver.page().experiment().settings[Key::of(Section::Pragmas, "synchronous")] == Value("off"));
        driver.click("stop");
        driver.waitForTheEnd();
    }

    void anApplicationIsRecordedByClicks() {
        DataDriver driver;
        writeFile(driver.folder / "app.py", R"(import sqlite3, time
db = sqlite3.connect("shop.db", timeout=1.234)
for turn in range(100000):
    db.execute('SELECT * FROM "<b>items" WHERE id = ?', (turn % 2000,)).fetchall()
    if turn == 50: print("under way", flush=True)
    time.sleep(0.002))");
        driver.click("recordApplication");
        driver.write("recordedCommand", "true");
        driver.click("toggleRecording");
        driver.waitForText("recordDialog/bannerMessage", "Nothing was recorded");
        driver.write("recordedCommand", "python3 app.py");
        driver.click("toggleRecording");
        driver.waitForText("recordedOutput", "under way");
        driver.click("toggleRecording");
        driver.waitForText("assumptions", "The workload covers 100%");
        QCOMPARE(driver.cell("operations", 0, 1), "app 100%");
        driver.click("runWorkload");
        QVERIFY(driver.page().experiment().settings[Key::of(Section::Pragmas, "busy_timeout")] ==
                Value(std::int64_t{1234}));
        driver.click("stop");
        driver.waitForTheEnd();
    }

    void aChangeIsNoticedAndABadFileCostsNothing() {
        DataDriver driver;
        writeFile(driver.folder / "notes.db", "not a database");
        driver.drop(driver.folder / "notes.db");
        driver.waitForText("bannerMessage", "it is text");
        sqlite::Connection(driver.file()).execute("DELETE FROM \"<b>items\" WHERE id > 10");
        WindowDriver::waitUntil([&] {
            driver.click("place:run");
            driver.click("place:data");
            return driver.shows("retake");
        });
        driver.click("retake");
        WindowDriver::waitUntil([&] { return driver.shows("operations"); });
        driver.click("tablesTab");
        WindowDriver::waitUntil([&] { return driver.cell("tables", 0, 2) == "10"; });
    }
};

const RegisterSuite<DataPageTest> dataPageTest;

} // namespace pragmascope::test

#include "data_test.moc"
