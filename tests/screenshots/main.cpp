// Takes the pictures in the docs from real runs, by clicking through the real window.

#include "core/experiment_files/presets.h"
#include "tests/support/folders.h"
#include "tests/support/lock_holder.h"
#include "tests/ui/window_driver.h"

#include <QApplication>
#include <QDir>
#include <QTemporaryDir>

namespace pragmascope::test {
namespace {

void shoot(WindowDriver& driver, const QString& file) {
    QTest::qWait(300);
    if (!driver.window().grab().save(file)) {
        throw std::runtime_error("cannot write " + file.toStdString());
    }
}

void playFor(WindowDriver& driver, std::size_t cell, Duration length) {
    WindowDriver::waitUntil([&] {
        const auto& cells = driver.result().cells;
        return cell < cells.size() && cells[cell].trials.back().measured >= length;
    });
}

// It can take longer than the driver would wait.
void runWith(WindowDriver& driver, const QString& button) {
    driver.click(button);
    while (driver.page().running()) {
        QTest::qWait(250);
    }
    if (driver.result().status != Status::Completed) {
        throw std::runtime_error(driver.result().problems().at(0));
    }
}

void shootTheCourse(const QDir& folder) {
    WindowDriver driver;
    driver.window().resize(1440, 900);
    driver.click("place:learn");
    for (const char* control : {"lesson:growing-wal", "choice:1", "next", "choice:1"}) {
        driver.click(control);
    }
    driver.waitForText("narration", "4 of 10 frames");
    shoot(driver, folder.filePath("sandbox.png"));
    driver.click("place:learn");
    driver.window().resize(1440, 720);
    shoot(driver, folder.filePath("learn.png"));
    for (const char* control : {"lesson:snapshots", "choice:1", "next", "choice:0", "next", "present"}) {
        driver.click(control);
    }
    WindowDriver::waitUntil([&] { return driver.find("slide").accessibleDescription().startsWith("B: BEGIN"); });
    for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_2, Qt::Key_Right}) {
        WindowDriver::press(key);
    }
    QWidget& presenter = driver.find("presenter");
    presenter.showNormal();
    presenter.resize(1280, 720);
    QTest::qWait(600);
    presenter.grab().save(folder.filePath("class.png"));
}

void shootAWatch(const QDir& folder) {
    const TemporaryFolder place;
    ShellOnADatabase writer(place / "app.db", "PRAGMA journal_mode = WAL; CREATE TABLE t(n); INSERT INTO t VALUES (1)");
    WindowDriver driver;
    driver.window().resize(1440, 800);
    driver.click("place:watch");
    const QString before = QDir::currentPath();
    QDir::setCurrent(place.path().c_str());
    driver.write("watchedFile", "app.db");
    driver.click("toggleWatch");
    std::optional<ShellOnADatabase> reader;
    for (int turn = 0; turn < 600; ++turn) {
        if (turn == 250) {
            reader.emplace(place / "app.db", "BEGIN; SELECT count(*) FROM t");
        }
        writer.execute("INSERT INTO t VALUES (randomblob(20000))");
        QTest::qWait(20);
    }
    shoot(driver, folder.filePath("watch.png"));
    QDir::setCurrent(before);
}

void shootAdvice(const QDir& folder) {
    const QTemporaryDir own;
    QFile dump(own.filePath("shop.sql"));
    if (!dump.open(QIODevice::WriteOnly)) {
        throw std::runtime_error("cannot write the dump");
    }
    dump.write("CREATE TABLE orders(id INTEGER PRIMARY KEY, customer INT, total INT); CREATE INDEX by_customer ON "
               "orders(customer);"
               "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 200000) INSERT INTO orders SELECT "
               "i, i % 5000, i % 97 FROM n;");
    dump.close();
    WindowDriver driver;
    driver.window().resize(1440, 900);
    driver.window().open(dump.fileName());
    WindowDriver::waitUntil([&] { return driver.shows("workloadTab") && driver.find("workloadTab").isEnabled(); });
    driver.click("problem:slow-reads");
    driver.click("nextStep");
    driver.write("budget", "50s");
    driver.click("nextStep");
    WindowDriver::waitUntil([&] { return driver.shows("changeRequest"); });
    driver.click("stack:django");
    shoot(driver, folder.filePath("advice.png"));
}

void shootRuns(const QDir& folder) {
    WindowDriver driver;
    driver.window().resize(1440, 900);
    runWith(driver, "run");
    runWith(driver, "moreRounds");
    shoot(driver, folder.filePath("run.png"));

    driver.click("place:results");
    driver.waitForText("headline", "WAL");
    driver.click("cellsTab");
    driver.click("verdictsTable");
    shoot(driver, folder.filePath("results.png"));
    driver.click("causeView:time");
    driver.click("timeTable");
    shoot(driver, folder.filePath("time.png"));
    driver.click("causeView:lanes");
    driver.click("cellsTable");
    shoot(driver, folder.filePath("lanes.png"));
    driver.click("place:gallery");
    shoot(driver, folder.filePath("gallery.png"));
    driver.click("place:run");
    driver.click("edit");
    driver.click("operation:post");
    driver.waitForText("vetting", "accepts");
    shoot(driver, folder.filePath("editor.png"));

    driver.themes().setAppearance(Appearance::Dark);
    driver.click("playLive");
    std::size_t cell = 0;
    for (const char* chip :
         {"groups.writer.rate/0", "pragmas.mmap_size/0", "groups.writer.rate/1000", "pragmas.journal_mode/delete"}) {
        playFor(driver, cell++, 5500ms);
        driver.click(chip);
    }
    playFor(driver, cell, 6s);
    shoot(driver, folder.filePath("live.png"));
    driver.click("stop");
    driver.waitForTheEnd();
}

void shootStatements(const QDir& folder) {
    WindowDriver driver(loadExperiment("slow-delete"));
    runWith(driver, "run");
    driver.click("lock-timeout/showEvidence");
    shoot(driver, folder.filePath("statements.png"));
}

} // namespace
} // namespace pragmascope::test

int main(int argc, char** argv) {
    using namespace pragmascope::test;
    // The user's own theme and results are neither read nor changed.
    const QTemporaryDir preferences;
    qputenv("XDG_CONFIG_HOME", preferences.path().toUtf8());
    qputenv("XDG_DATA_HOME", preferences.path().toUtf8());
    qunsetenv("DBUS_SESSION_BUS_ADDRESS");
    const QApplication application(argc, argv);
    try {
        const QDir folder(QDir(QApplication::arguments().value(1, ".")).absolutePath());
        const QStringList only = QApplication::arguments().mid(2);
        for (const auto& [name, shoot] : {std::pair("course", &shootTheCourse),
                                          {"runs", &shootRuns},
                                          {"advice", &shootAdvice},
                                          {"statements", &shootStatements},
                                          {"watch", &shootAWatch}}) {
            if (only.isEmpty() || only.contains(name)) {
                shoot(folder);
            }
        }
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return 1;
    }
    return 0;
}
