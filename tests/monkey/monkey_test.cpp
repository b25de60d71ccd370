#include "core/experiment_files/experiment_writer.h"
#include "core/experiment_files/presets.h"
#include "core/sqlite/connection.h"
#include "tests/monkey/monkey.h"
#include "tests/support/aftermath.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"
#include "ui/run/run_page.h"

#include <QDesktopServices>
#include <QRegularExpression>

namespace pragmascope::test {
namespace {

QStringList filesIn(const TemporaryFolder& folder) {
    const Overrides quick{"dataset.scale=0.001", "run.duration=60ms", "run.warmup=0", "groups.readers.threads=2"};
    writeFile(folder / "quick.toml", writeExperiment(overridden(allPresets().front().read(), quick)));
    writeFile(folder / "steps.sandbox", "A: PRAGMA journal_mode = WAL\nA: CREATE TABLE t(n)\nB: BEGIN\nkill\n");
    sqlite::Connection(folder / "own.db", sqlite::OpenMode::Create)
        .execute("CREATE TABLE t(n INTEGER PRIMARY KEY, body TEXT); INSERT INTO t VALUES (1, 'a'), (2, 'b')");
    for (const char* broken : {"broken.toml", "broken.json", "broken.db", "broken.sandbox", "broken.md"}) {
        writeFile(folder / broken, "{ <b>not what it says</b>");
    }
    QStringList files;
    for (const char* name : {"quick.toml", "quick.toml", "quick.toml", "own.db", "own.db", "steps.sandbox",
                             "broken.toml", "broken.json", "broken.db", "broken.sandbox", "broken.md"}) {
        files << (folder / name).c_str();
    }
    return files;
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

public slots:
    void followNoLink(const QUrl& /*url*/) {}

private slots:
    // MONKEY_SEED and MONKEY_MOVES choose another game, and MONKEY_TRAIL prints each move.
    void randomClicksBreakNothing() {
        const TemporaryFolder folder;
        // Whatever it types for a host or a work folder stays here.
        writeScript(folder / "ssh", "echo 'no route' >&2; exit 255");
        const Variable path("PATH", folder.path().string() + ":" + qgetenv("PATH").toStdString());
        QDir::setCurrent(folder.path().c_str());
        const auto schemes = {"http", "https"};
        for (const char* scheme : schemes) {
            QDesktopServices::setUrlHandler(scheme, this, "followNoLink");
        }
        // What Qt only warns of is a fault all the same.
        QTest::failOnWarning(QRegularExpression("^Q(Object|Painter|Layout|Action|Widget|Process|Thread|Color|Font)"));
        const QStringList files = filesIn(folder);
        const std::string database = contentOf(folder / "own.db");
        const int moves = qEnvironmentVariableIntValue("MONKEY_MOVES");
        QStringList trail;
        {
            ThemeManager themes;
            MainWindow window({}, themes);
            window.showNormal();
            window.resize(1280, 720);
            window.open(files.front());
            Monkey monkey(window, qEnvironmentVariableIntValue("MONKEY_SEED"), files, folder.path().c_str());
            monkey.play(moves > 0 ? moves : 1000);
            trail = monkey.trail();
            window.close(); // Perhaps in the middle of a run.
            QVERIFY(QTest::qWaitFor([&] { return !window.runPage().running(); }, 60'000));
        }
        QDir::setCurrent("/");
        for (const char* scheme : schemes) {
            QDesktopServices::unsetUrlHandler(scheme);
        }
        QVERIFY2(QSet(trail.begin(), trail.end()).size() > 60, qPrintable(trail.join(", ")));
        QVERIFY(contentOf(folder / "own.db") == database);
        QVERIFY_THROWS_NO_EXCEPTION(wholeResultsInHistory());
    }
};

const RegisterSuite<MonkeyTest> monkeyTest;

} // namespace pragmascope::test

#include "monkey_test.moc"
