#include "core/driver/live_run.h"
#include "core/lessons/script.h"
#include "tests/support/folders.h"
#include "tests/ui/sandbox_driver.h"
#include "ui/sandbox/picture_views.h"

#include <QSvgRenderer>
#include <QTableView>

namespace pragmascope::test {

using namespace sandbox;

class SandboxPageTest : public QObject {
    Q_OBJECT

private slots:
    void buttonsStepRealConnections() {
        SandboxDriver driver;
        driver.step(
            {"place:sandbox", "connection:B/write", "connection:A/begin", "connection:A/read", "connection:B/write"});
        driver.stepByMenu("checkpoint", "PASSIVE");
        driver.waitForText("narration", "SQLite reports 2 of 4 frames checkpointed. The checkpoint wrote 0 pages");
        driver.step({"connection:A/write"});
        driver.waitForText("narration", "SQLITE_BUSY_SNAPSHOT");
        driver.stepByMenu("connection:A/more", "Roll back");
        driver.stepByMenu("copy", "The main file only");
        driver.waitForText("narration", "0 of the 2 rows in history");
        driver.step({"kill", "connection:C/read"});
        driver.waitForText("narration", "Recovery: C read the WAL, and kept 4 frames");
        driver.step({"cutPower"});
        driver.waitForText("narration", "a model of one bad case");
    }

    void aWaitingConnectionShowsItAndGoesOn() {
        SandboxDriver driver;
        driver.step({"place:sandbox", "addConnection"});
        driver.stepByMenu("connection:A/more", "Begin immediate");
        driver.type("connection:D/sql", "PRAGMA busy_timeout = 600000");
        driver.step({"connection:D/write", "connection:C/read"});
        QVERIFY(driver.shows("connection:D/interrupt") && !driver.shows("connection:D/write"));
        driver.step({"connection:A/commit"});
        driver.waitForText("narration", "then went on. D committed frames 1 and 2");
        QVERIFY(driver.shows("connection:D/write"));
    }

    void typedSqlStaysTextAndCanBeInterrupted() {
        SandboxDriver driver;
        driver.step({"place:sandbox"});
        driver.type("connection:A/sql", "SELECT '<img src=x>'");
        driver.waitForText("narration", "returned <img src=x>");
        driver.type("connection:A/sql", "repeat many times");
        driver.waitForText("bannerMessage", "Repeat takes a count");
        driver.type("connection:A/sql", "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT n FROM c");
        WindowDriver::waitUntil([&] { return driver.shows("connection:A/interrupt"); });
        driver.step({"connection:A/interrupt"});
        driver.waitForText("narration", "SQLITE_INTERRUPT");
    }

    void deleteModeShowsTheJournalComeAndGo() {
        SandboxDriver driver;
        driver.step({"place:sandbox", "connection:B/write", "mode:delete", "connection:A/begin", "connection:A/write"});
        QCOMPARE(driver.scene().state().journal.value().pages.size(), 2);
        driver.step({"connection:A/commit", "connection:B/read"});
        QVERIFY(!driver.scene().state().journal);
        driver.waitForText("narration", "B's query returned 120");
    }

    void anyOfThousandsOfFramesCanBeReached() {
        SandboxDriver driver;
        driver.step({"place:sandbox"});
        driver.type("connection:A/sql", "PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 0");
        driver.type("connection:A/sql", "repeat 2500 UPDATE accounts SET balance = balance + 1");
        driver.settle();
        auto& log = driver.find<RowView>("log");
        QVERIFY(log.row().last() >= 5000);
        QTest::mouseClick(&log, Qt::LeftButton, {}, log.row().overview().center());
        const int middle = log.row().first() + 3;
        QVERIFY(std::abs(middle - 2500) < 30);
        QTest::mouseClick(&log, Qt::LeftButton, {}, log.row().boxOf(middle).center());
        QVERIFY(driver.find("rowsDialog").windowTitle().remove(',').startsWith(QString("Frame %1:").arg(middle)));
        driver.click("closeRows");
        driver.window().activateWindow();
        WindowDriver::waitUntil([&] { return driver.window().isActiveWindow(); });
        log.setFocus();
        WindowDriver::press(Qt::Key_Home);
        WindowDriver::press(Qt::Key_Right);
        QCOMPARE(log.row().first(), 1);
        WindowDriver::press(Qt::Key_Return);
        QCOMPARE(driver.find("rowsDialog").windowTitle(), "Frame 2: page 3 of history");
        const QAbstractItemModel& rows = *driver.find<QTableView>("listedRows").model();
        QCOMPARE(rows.index(0, 0).data().toString() + " " + rows.index(0, 2).data().toString(), "changed 1");
    }

    void framesMoveUnlessThatIsTurnedOff() {
        SandboxDriver driver;
        driver.step({"place:sandbox"});
        int moves = 0;
        connect(&driver.playhead(), &Playhead::moved, this, [&] { ++moves; });
        driver.step({"connection:B/write"});
        WindowDriver::waitUntil([&] { return moves > 0 && driver.scene().focus.motion == 1; });
        driver.chooseFromMenuBar({"View", "Animate"});
        moves = 0;
        driver.step({"connection:B/write"});
        QVERIFY(moves == 0 && driver.scene().focus.motion == 1);
        driver.chooseFromMenuBar({"View", "Animate"});
    }

    void thePastCanBeSeenAndGoneOnFrom() {
        SandboxDriver driver;
        driver.step({"place:sandbox", "connection:A/write", "connection:A/write", "connection:A/write"});
        auto& scrubber = driver.find<Scrubber>("scrubber");
        QTest::mouseClick(&scrubber, Qt::LeftButton, {}, scrubber.placeOf(2));
        QCOMPARE(driver.scene().state().log.committed, 4);
        WindowDriver::press(Qt::Key_Left);
        QCOMPARE(driver.scene().state().log.committed, 2);
        driver.step({"branch", "connection:B/read"});
        driver.waitForText("narration", "B's query returned 110");
        driver.step({"reset"});
        QCOMPARE(driver.playhead().momentCount(), 1);
        driver.step({"bannerAction"});
        driver.waitForText("narration", "B's query returned 110");
    }

    void stepsAreSavedExportedAndOpenedAgain() {
        const TemporaryFolder folder;
        SandboxDriver driver;
        driver.step({"place:sandbox", "connection:B/write"});
        driver.stepByMenu("connection:A/more", "Leave a SELECT unfinished");
        const auto save = [&](const char* button, const char* entry, const char* name) {
            driver.chooseFromMenu(button, entry);
            driver.answerFileDialog((folder / name).c_str());
            driver.waitForText("bannerMessage", name);
            return contentOf(folder / name);
        };
        QCOMPARE(save("script", "Save", "demo.sandbox"), "sample wal\nB: UPDATE accounts SET balance = balance + 10\n"
                                                         "A: unfinished SELECT balance FROM accounts\n"s);
        QCOMPARE(QImage::fromData(QByteArray::fromStdString(save("export", "This step as PNG", "a.png"))).size(),
                 QSize(2560, 1440));
        QVERIFY(QSvgRenderer(QByteArray::fromStdString(save("export", "This step as SVG", "a.svg"))).isValid());
        VERIFY_CONTAINS(save("export", "This step as PDF", "a.pdf"), "/Count 1");
        VERIFY_CONTAINS(save("export", "PDF slides", "all.pdf"), "/Count 3");
        VERIFY_CONTAINS(save("export", "Web page", "all.html"), "B committed frames 1 and 2");

        const auto open = [&](const char* name) {
            driver.chooseFromMenu("script", "Open");
            driver.answerFileDialog((folder / name).c_str());
            driver.settle();
        };
        driver.step({"reset"});
        open("demo.sandbox");
        QCOMPARE(driver.scene().focus.moment, 0);
        QCOMPARE(driver.playhead().momentCount(), 3);
        writeFile(folder / "bad.sandbox", "A: BEGIN\nCOMMIT");
        open("bad.sandbox");
        driver.waitForText("bannerMessage", "bad.sandbox:2:");
        QCOMPARE(driver.playhead().momentCount(), 3);
    }

    void aPresentationStepsByHandAndByArrows() {
        SandboxDriver driver;
        driver.step({"place:sandbox", "present", "presenter/as:B", "presenter/write", "presenter/write"});
        QVERIFY(driver.find("presenter").isFullScreen());
        QCOMPARE(driver.textOf("position"), "3 of 3");
        WindowDriver::press(Qt::Key_Left);
        QVERIFY(driver.find("slide").accessibleDescription().contains("B committed frames 1 and 2"));
        WindowDriver::press(Qt::Key_Escape);
        QVERIFY(!driver.shows("presenter"));
    }

    void livePlayIsPresentedWithAllItsChipsAndPause() {
        SandboxDriver driver(quickHeadline());
        driver.click("present");
        for (const Key& chip : driver.page().experiment().chips) {
            QVERIFY2(driver.shows("presenter/" + QString::fromStdString(chip.text())), chip.text().c_str());
        }
        driver.click("presenter/playLive");
        driver.click("presenter/pause");
        QVERIFY(dynamic_cast<LiveRun&>(*driver.page().run()).paused());
        driver.click("presenter/stop");
        driver.waitForTheEnd();
    }

    void aRunAndItsResultArePresented() {
        SandboxDriver driver(quickHeadline());
        driver.click("present");
        QCOMPARE(driver.find("slide").accessibleDescription(), "What does one writer do to seven readers?");
        WindowDriver::press(Qt::Key_Right);
        driver.waitForTheEnd();
        driver.waitForText("position", "1 of");
        QImage before = driver.find("presenter").grab().toImage();
        for (int slide = 2; !driver.textOf("position").endsWith(QString("of %1").arg(slide - 1)); ++slide) {
            WindowDriver::press(Qt::Key_Right);
            QVERIFY(driver.textOf("position").startsWith(QString::number(slide)));
            const QImage now = driver.find("presenter").grab().toImage();
            QVERIFY(now != std::exchange(before, now));
        }
        driver.click("leave");
        driver.click("place:results");
        driver.waitForText("headline", "WAL");
        driver.click("present");
        QVERIFY(driver.find("slide").accessibleDescription().contains("WAL"));
    }
};

const RegisterSuite<SandboxPageTest> sandboxPageTest;

} // namespace pragmascope::test

#include "sandbox_test.moc"
