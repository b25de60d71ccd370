#include "tests/support/folders.h"
#include "tests/support/lock_holder.h"
#include "tests/ui/window_driver.h"
#include "ui/results/results_page.h"
#include "ui/watch/watch_page.h"

namespace pragmascope::test {

class WatchPageTest : public QObject {
    Q_OBJECT

private slots:
    void aHolderIsNamedAndTheWatchIsSaved() {
        const TemporaryFolder folder;
        const ShellOnADatabase shell(folder / "app.db",
                                     "PRAGMA journal_mode = WAL; CREATE TABLE t(n); BEGIN IMMEDIATE");
        const QString holder = QString("sqlite3 (%1)").arg(shell.id());
        WindowDriver driver;
        driver.click("place:watch");
        driver.write("watchedFile", (folder / "app.db").c_str());
        driver.click("toggleWatch");
        driver.waitForText("headline", holder);
        driver.click("toggleWatch");
        WindowDriver::waitUntil([&] { return !driver.window().watchPage().watching(); });
        driver.click("place:results");
        WindowDriver::waitUntil([&] {
            const Result* shown = driver.window().resultsPage().shownResult();
            return shown && shown->watch();
        });
        driver.waitForText("headline", holder);
    }

    void aFileThatIsNoDatabaseIsRefused() {
        const TemporaryFolder folder;
        writeFile(folder / "notes.db", std::string(200, 'x'));
        WindowDriver driver;
        driver.click("place:watch");
        driver.click("watchADatabase");
        driver.answerFileDialog((folder / "notes.db").c_str());
        driver.waitForText("bannerMessage", "database");
        QVERIFY(driver.shows("watchADatabase"));
    }
};

const RegisterSuite<WatchPageTest> watchPageTest;

} // namespace pragmascope::test

#include "watch_test.moc"
