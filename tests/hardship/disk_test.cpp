#include "core/protocol/cache_folder.h"
#include "core/sqlite/connection.h"
#include "tests/app/program.h"
#include "tests/hardship/small_disk.h"
#include "tests/support/aftermath.h"
#include "tests/support/processes.h"

#include <QRegularExpression>

namespace fs = std::filesystem;

namespace pragmascope::test {
namespace {

constexpr std::int64_t megabyte = 1'000'000;

QStringList oneCell(const QStringList& more) {
    return quickRun(QStringList{"--set", "pragmas.journal_mode=wal", "--set", "groups.writer.rate=100"} + more);
}

bool blamesTheDisk(const std::string& messages) {
    return QString::fromStdString(messages).contains(QRegularExpression("No space left|disk is full|disk space"));
}

// Looks without pause, since a copy is soon over.
bool appearsIn(const fs::path& folder, const std::string& name) {
    for (const TimePoint began = Clock::now(); Clock::now() - began < 1min;) {
        std::error_code gone;
        for (const fs::directory_entry& scratch : fs::directory_iterator(folder, gone)) {
            if (fs::exists(scratch.path() / name, gone)) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

class DiskTest : public QObject {
    Q_OBJECT

private slots:
    void aDiskThatFillsMidway_data() {
        QTest::addColumn<QString>("file");
        QTest::newRow("while building") << "building.sqlite";
        QTest::newRow("while copying") << "trial.sqlite";
        QTest::newRow("while running") << "trial.sqlite-wal";
    }

    void aDiskThatFillsMidway() {
        QFETCH(const QString, file);
        const SmallDisk disk(200 * megabyte);
        SKIP_UNLESS_MOUNTED(disk);
        const Variable cache("XDG_CACHE_HOME", disk.path());
        Program program(oneCell({"--set", "dataset.scale=0.03", "--set", "run.duration=1h"}));
        QVERIFY(appearsIn(cacheFolder(), file.toStdString()));
        const std::vector<Descendant> runners = descendantsOf(program.id());
        signalAll(runners, SIGSTOP);
        disk.fill();
        signalAll(runners, SIGCONT);
        QVERIFY2(program.exitCode() == 1 || program.exitCode() == 2, program.messages().c_str());
        QVERIFY2(blamesTheDisk(program.messages()), program.messages().c_str());
        QCOMPARE(litterIn(disk.path()), ""s);
        disk.makeRoom();
        QCOMPARE(Program(oneCell({"--set", "dataset.scale=0.03"})).exitCode(), 0);
    }

    void aHistoryThatCannotGrowKeepsWhatItHad() {
        const SmallDisk disk(4 * megabyte);
        SKIP_UNLESS_MOUNTED(disk);
        const Variable data("XDG_DATA_HOME", disk.path());
        for (const std::size_t had : {0U, 1U}) {
            for (const std::int64_t spare : {0, 4096, 8192}) {
                disk.fill(spare);
                Program program(oneCell({"--json", "-"}));
                QCOMPARE(program.exitCode(), 0);
                QCOMPARE(program.json()["status"], "completed");
                VERIFY_CONTAINS(program.messages(), "the result was not saved");
                QVERIFY2(blamesTheDisk(program.messages()), program.messages().c_str());
                disk.makeRoom();
                QCOMPARE(wholeResultsInHistory(), had);
            }
            QCOMPARE(Program(oneCell({})).exitCode(), 0);
        }
        disk.fill();
        QCOMPARE(Program({"export", "last", "--json", "-"}).exitCode(), 0);
    }

    void anExportThatDoesNotFitLeavesTheOldFile() {
        const SmallDisk disk(megabyte);
        SKIP_UNLESS_MOUNTED(disk);
        QCOMPARE(Program(oneCell({})).exitCode(), 0);
        for (const auto& [flag, name] :
             {std::pair("--json", "a.json"), std::pair("--csv", "a.csv"), std::pair("--samples-csv", "b.csv"),
              std::pair("--chart", "a.png"), std::pair("--chart", "a.svg"), std::pair("--report", "a.pdf")}) {
            const fs::path file = disk.path() / name;
            writeFile(file, "earlier");
            disk.fill();
            Program program({"export", "last", flag, file.c_str()});
            QCOMPARE(program.exitCode(), 1);
            VERIFY_CONTAINS(program.messages(), file.string() + ": No space left");
            QCOMPARE(contentOf(file), "earlier"s);
            disk.makeRoom();
            fs::remove(file);
            QCOMPARE(entriesIn(disk.path()), 0);
        }
    }

    void aReadOnlyHomeCanStillReadAndMeasureElsewhere() {
        const SmallDisk home(20 * megabyte);
        SKIP_UNLESS_MOUNTED(home);
        const TemporaryFolder work;
        const Variable cache("XDG_CACHE_HOME", home.path());
        const Variable data("XDG_DATA_HOME", home.path());
        const Variable config("XDG_CONFIG_HOME", home.path());
        QCOMPARE(Program(oneCell({})).exitCode(), 0);
        QVERIFY(home.makeReadOnly());

        Program refused(oneCell({}));
        QCOMPARE(refused.exitCode(), 2);
        VERIFY_CONTAINS(refused.messages(), "Read-only file system. Set XDG_CACHE_HOME");
        QCOMPARE(Program({"export", "last", "--report", "r.html"}).exitCode(), 0);
        for (const QStringList& more : {QStringList(), QStringList{"--window"}}) {
            Program elsewhere(oneCell(more + QStringList{"--workdir", work.path().c_str()}), "offscreen");
            QCOMPARE(elsewhere.exitCode(), 0);
            VERIFY_CONTAINS(elsewhere.messages(), "the result was not saved");
        }
        QCOMPARE(entriesIn(work.path()), 0);
        QCOMPARE(wholeResultsInHistory(), 1U);
    }

    void aCachedDatasetThatWasTamperedWithIsBuiltAgain() {
        const EmptyCache cache;
        QCOMPARE(Program(oneCell({})).exitCode(), 0);
        const fs::path file = listCachedDatasets().at(0).file;
        const std::string whole = contentOf(file);
        const std::vector<std::function<void()>> mishaps{
            [&] { fs::remove(file); }, [&] { fs::remove_all(cacheFolder()); },
            [&] { writeFile(file, whole.substr(0, 4096) + std::string(whole.size() - 4096, '?')); },
            [&] { sqlite::Connection(file).execute("DELETE FROM likes"); }};
        for (const std::function<void()>& mishap : mishaps) {
            mishap();
            QCOMPARE(Program(oneCell({})).exitCode(), 0);
            QVERIFY(contentOf(file) == whole);
        }
    }

    void oneThatRottedUnseenCostsOneTrial() {
        const EmptyCache cache;
        QCOMPARE(Program(oneCell({})).exitCode(), 0);
        const fs::path file = listCachedDatasets().at(0).file;
        const std::string whole = contentOf(file);
        const fs::file_time_type written = fs::last_write_time(file);
        writeFile(file, whole.substr(0, 8192) + std::string(whole.size() - 8192, '?'));
        fs::last_write_time(file, written);
        Program program(oneCell({}));
        QCOMPARE(program.exitCode(), 1);
        VERIFY_CONTAINS(program.messages(), "deleted from the cache");
        QCOMPARE(Program(oneCell({})).exitCode(), 0);
    }

    void theCacheCanBeListedAndCleared() {
        const EmptyCache cache;
        QCOMPARE(Program(oneCell({"--set", "pragmas.page_size=1024,8192"})).exitCode(), 0);
        Program list({"cache"});
        QCOMPARE(list.exitCode(), 0);
        VERIFY_CONTAINS(list.output(), "chirp at scale 0.001, page_size 8192");
        VERIFY_CONTAINS(list.output(), "\n2 datasets, ");
        Program clear({"cache", "--clear"});
        QCOMPARE(clear.exitCode(), 0);
        VERIFY_CONTAINS(clear.output(), "Deleted 2 datasets");
        QCOMPARE(entriesIn(cacheFolder()), 0);
    }
};

const RegisterSuite<DiskTest> diskTest;

} // namespace pragmascope::test

#include "disk_test.moc"
