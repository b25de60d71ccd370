// What the presets about common failures teach, held against SQLite itself. A hold of an hour lasts the whole trial.

#include "core/sqlite/connection.h"
#include "core/sqlite_backend/busy_backoff.h"
#include "tests/driver/preset_runs.h"

#include <set>

namespace pragmascope::test {
namespace {

constexpr std::int64_t walBytesOf(std::int64_t frames) {
    return 32 + frames * (24 + 4096);
}

/// "SQLITE_BUSY at commit", for each way in which the group failed.
std::string failuresOf(const Tally& tally) {
    std::set<std::string> kinds;
    for (const Failures& failures : tally.failures) {
        kinds.insert(failures.code + " at " + std::string(nameOf(failures.step)));
    }
    std::string text;
    for (const std::string& kind : kinds) {
        text += (text.empty() ? "" : ", ") + kind;
    }
    return text;
}

bool allWaited(const Tally& tally, Duration timeout) {
    return std::ranges::all_of(tally.failures, [&](const Failures& failures) {
        return failures.atOnce() == 0 && failures.waited >= failures.count * timeout;
    });
}

bool noneWaited(const Tally& tally) {
    return tally.busyWaits == 0 && std::ranges::all_of(tally.failures, [](const Failures& failures) {
               return failures.atOnce() == failures.count;
           });
}

/// For a situation in which one group must be in place before another begins.
template <class Condition>
Result withALateGroup(const std::string& preset, const std::string& group, const Overrides& overrides,
                      Condition arisen) {
    const auto attempt = [&](std::chrono::milliseconds span) {
        Overrides all = overrides;
        all.insert(all.end(), {timeSetting("groups." + group + ".start", span / 8), timeSetting("run.duration", span)});
        return resultOfPreset(preset, all);
    };
    return onceArisen(800ms, attempt, arisen);
}

/// Of the milliseconds of a batch in which a writer can arrive, those from which it sleeps through the gap that
/// follows.
int arrivalsThatMissTheGap(const std::string& variant) {
    const Settings settings = loadExperiment("long-write").settingsOf(variant);
    const auto hold = settings.get<Duration>(Section::Group, "hold", "cleanup");
    const auto gap = settings.get<Duration>(Section::Group, "gap", "cleanup");
    int misses = 0;
    for (Duration arrival{}; arrival < hold; arrival += 1ms) {
        Duration awake = arrival;
        for (int sleeps = 0; awake < hold; ++sleeps) {
            awake += busyBackoff(sleeps, 1h).value();
        }
        misses += awake >= hold + gap ? 1 : 0;
    }
    return misses;
}

/// For orders of steps that no workload can dictate: a WAL database whose every increment logs one page.
class Counter {
public:
    Counter() {
        writer_.execute("PRAGMA page_size = 4096; CREATE TABLE counter(count); INSERT INTO counter VALUES (0);"
                        "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 1000");
    }

    sqlite::Connection connect() const { return sqlite::Connection(folder_ / "counter.db"); }
    void increment() { writer_.execute("UPDATE counter SET count = count + 1"); }
    std::int64_t walBytes() const {
        return static_cast<std::int64_t>(std::filesystem::file_size(folder_ / "counter.db-wal"));
    }

private:
    TemporaryFolder folder_;
    sqlite::Connection writer_{folder_ / "counter.db", sqlite::OpenMode::Create};
};

constexpr auto beginReading = "BEGIN; SELECT count FROM counter";

} // namespace

class SituationsTest : public QObject {
    Q_OBJECT

private slots:
    void aWriteAfterAReadFailsAtOnceWhateverTheTimeout() {
        const std::string both = "SQLITE_BUSY at statement, SQLITE_BUSY_SNAPSHOT at statement";
        for (const std::string variant : {"DEFERRED", "60 s timeout"}) {
            const Result result =
                onceArisen("locked-despite-timeout", {"variant=" + variant, "groups.writers.rate=max"},
                           [&](const Result& each) { return failuresOf(tallyOf(each, "writers")) == both; });
            QCOMPARE(outcomeOf(result), "completed"s);
            QCOMPARE(failuresOf(tallyOf(result, "writers")), both);
            QVERIFY(noneWaited(tallyOf(result, "writers")));
        }
    }

    void aStaleSnapshotStaysStaleUntilTheTransactionIsRerun() {
        Counter counter;
        sqlite::Connection late = counter.connect();
        late.execute(beginReading);
        counter.increment();
        sqlite::Statement update = late.prepare("UPDATE counter SET count = count + 1");
        QCOMPARE(nameOf(update.tryRun()), "SQLITE_BUSY_SNAPSHOT"s);
        QCOMPARE(nameOf(update.tryRun()), "SQLITE_BUSY_SNAPSHOT"s);
        late.execute("ROLLBACK; "s + beginReading);
        QCOMPARE(nameOf(update.tryRun()), "SQLITE_OK"s);
    }

    void immediateTurnsThoseFailuresIntoWaits() {
        const auto waited = [](const Result& result) { return tallyOf(result, "writers").busyWaits > 0; };
        const Result result =
            onceArisen("locked-despite-timeout",
                       {"variant=IMMEDIATE", "groups.writers.rate=max", "pragmas.busy_timeout=1h"}, waited);
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(waited(result));
        QCOMPARE(failuresOf(tallyOf(result, "writers")), ""s);
    }

    void aLongWriteFailsWritersAfterTheWholeTimeoutAndSparesReaders() {
        const auto arisen = [](const Result& result) {
            return tallyOf(result, "app").errors() > 0 && tallyOf(result, "readers").successes > 0;
        };
        const Result result =
            withALateGroup("long-write", "app",
                           {"variant=One transaction", "groups.cleanup.start=0", "groups.cleanup.hold=1h"}, arisen);
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(arisen(result));
        QCOMPARE(failuresOf(tallyOf(result, "app")), "SQLITE_BUSY at statement"s);
        QVERIFY(allWaited(tallyOf(result, "app"), 500ms));
        QCOMPARE(tallyOf(result, "readers").errors(), 0);
        QCOMPARE(tallyOf(result, "readers").busyWaits, 0);
    }

    // How many writes fail depends on the machine. Why they do is that a waiter only looks now and then.
    void aWaiterSleepsThroughShortGaps() {
        const auto failed = [](const Result& result) { return tallyOf(result, "app").errors() == 1; };
        const Result result = withALateGroup(
            "long-write", "app",
            {"variant=One transaction", "groups.cleanup.start=0", "groups.cleanup.hold=1h", "groups.app.count=1"},
            failed);
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(failed(result));
        QCOMPARE(tallyOf(result, "app").busyWaits, 14);
        QVERIFY(arrivalsThatMissTheGap("1 ms gaps") > arrivalsThatMissTheGap("10 ms gaps"));
        QVERIFY(arrivalsThatMissTheGap("10 ms gaps") > 0);
        QCOMPARE(arrivalsThatMissTheGap("25 ms gaps"), 0);
    }

    void inDeleteModeAReportFailsTheCommitWhoseLockTurnsReadersAway() {
        const auto arisen = [](const Result& result) {
            return tallyOf(result, "writer").errors() > 0 && tallyOf(result, "readers").errors() > 0;
        };
        const Result result = withALateGroup(
            "reader-blocks-commit", "writer",
            {"variant=Report open", "pragmas.journal_mode=delete", "groups.report.start=0", "groups.report.hold=1h"},
            arisen);
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(failuresOf(tallyOf(result, "writer")), "SQLITE_BUSY at commit"s);
        QVERIFY(allWaited(tallyOf(result, "writer"), 500ms));
        QCOMPARE(failuresOf(tallyOf(result, "readers")), "SQLITE_BUSY at statement"s);
        QVERIFY(allWaited(tallyOf(result, "readers"), 100ms));
    }

    // The quick readers rest, since one that reads during a commit can take the write lock for an instant.
    void inWalModeAReportDoesNotDelayTheWriter() {
        const auto arisen = [](const Result& result) {
            return tallyOf(result, "writer").successes > 0 && tallyOf(result, "report").unfinished == 1;
        };
        const Result result =
            withALateGroup("reader-blocks-commit", "writer",
                           {"variant=Report open", "pragmas.journal_mode=wal", "groups.readers.rate=0",
                            "groups.report.start=0", "groups.report.hold=1h"},
                           arisen);
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(arisen(result));
        QCOMPARE(tallyOf(result, "writer").errors(), 0);
        QCOMPARE(tallyOf(result, "writer").busyWaits, 0);
    }

    // One writer keeps the lock and the other waits out 128 ms. Who starves in a real race is down to these chances.
    void backoffGivesALongWaiterFewerChancesThanAFixedRetry() {
        for (const auto& [variant, tries] : {std::pair("Backoff"s, 9), std::pair("Fixed 1 ms"s, 128)}) {
            const auto failed = [](const Result& result) { return tallyOf(result, "writers").errors() == 1; };
            const Result result =
                onceArisen("busy-fairness",
                           {"variant=" + variant, "groups.writers.threads=2", "groups.writers.count=2",
                            "groups.writers.hold=1h", "pragmas.busy_timeout=128"},
                           failed);
            QCOMPARE(outcomeOf(result), "completed"s);
            QCOMPARE(failuresOf(tallyOf(result, "writers")), "SQLITE_BUSY at begin"s);
            QCOMPARE(tallyOf(result, "writers").busyWaits, tries);
        }
    }

    void everyCommitIsCreditedToOneWriter() {
        const Result result =
            resultOfPreset("busy-fairness", {"groups.writers.count=80", "run.duration=1h", "pragmas.busy_timeout=1h"});
        QCOMPARE(outcomeOf(result), "completed"s);
        for (const CellResult& cell : result.cells) {
            const GroupFigures writers = cell.figures(0).value();
            QCOMPARE(std::ssize(writers.workers), 8);
            std::int64_t commits = 0;
            for (const WorkerCount& worker : writers.workers) {
                commits += worker.commits;
            }
            QCOMPARE(commits, 80);
        }
    }

    void anOpenReadKeepsEveryCommitInTheWal_data() {
        QTest::addColumn<QString>("variant");
        QTest::addColumn<int>("peak");
        QTest::addColumn<int>("atTheEnd");
        QTest::newRow("idle") << "Idle connection" << 4'120'032 << 4'120'032;
        QTest::newRow("read") << "Open read" << 20'600'032 << 20'600'032;
        QTest::newRow("limit") << "Read + size limit" << 20'600'032 << 20'600'032;
        QTest::newRow("restart") << "Read + RESTART" << 20'600'032 << 20'600'032;
        QTest::newRow("truncate") << "Read + TRUNCATE" << 20'600'032 << 0;
    }
    void anOpenReadKeepsEveryCommitInTheWal() {
        QFETCH(const QString, variant);
        QFETCH(const int, peak);
        QFETCH(const int, atTheEnd);
        const auto attempt = [&](std::chrono::milliseconds span) {
            return resultOfPreset(
                "wal-growth",
                {"variant=" + variant.toStdString(), "pragmas.synchronous=off", "groups.writer.rate=max",
                 timeSetting("groups.writer.start", span / 16), timeSetting("groups.reader.hold", span * 3 / 4),
                 timeSetting("groups.checkpointer.start", span * 7 / 8), timeSetting("run.duration", span)});
        };
        // The commits fell within the read, and the checkpoint after it.
        const auto inOrder = [&](const Result& result) {
            const auto done = [&](const std::string& group) {
                return result.cells[0].spec.workload.groups[result.groupIndex(group)].idle() ||
                       tallyOf(result, group).successes > 0;
            };
            return tallyOf(result, "writer").commits == 5000 && done("reader") && done("checkpointer") &&
                   result.cells[0].walBytes(WalSize::Peak) >= peak;
        };
        const Result result = onceArisen(1600ms, attempt, inOrder);
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(inOrder(result));
        QCOMPARE(result.cells[0].walBytes(WalSize::Peak).value(), peak);
        QCOMPARE(result.cells[0].walBytes(WalSize::AtTheEnd).value(), atTheEnd);
    }

    void shortReadsThatOverlapKeepTheWalFromRestarting() {
        for (const bool overlap : {true, false}) {
            Counter counter;
            std::array readers{counter.connect(), counter.connect()};
            readers[0].execute(beginReading);
            for (std::size_t commit = 0; commit < 1500; ++commit) {
                sqlite::Connection& older = readers.at(commit % 2);
                sqlite::Connection& newer = readers.at((commit + 1) % 2);
                if (overlap) {
                    counter.increment();
                    newer.execute(beginReading);
                    older.execute("COMMIT");
                } else {
                    older.execute("COMMIT");
                    counter.increment();
                    newer.execute(beginReading);
                }
            }
            QCOMPARE(counter.walBytes(), walBytesOf(overlap ? 1500 : 1000));
        }
    }

    void aCheckpointWithNoTimeoutGivesUpAtOnce() {
        const auto failed = [](const Result& result) { return tallyOf(result, "checkpointer").errors() > 0; };
        const Result result =
            onceArisen("checkpoint-starvation",
                       {"variant=No timeout", "dataset.scale=0.001", "groups.checkpointer.rate=50"}, failed);
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(failuresOf(tallyOf(result, "checkpointer")), "SQLITE_BUSY at statement"s);
        QVERIFY(noneWaited(tallyOf(result, "checkpointer")));
    }

    void aCheckpointThatWaitsStallsTheWriterAndNoReader() {
        const auto arisen = [](const Result& result) {
            return tallyOf(result, "checkpointer").errors() > 0 && tallyOf(result, "writer").busyWaits > 0;
        };
        const Result result =
            withALateGroup("checkpoint-starvation", "checkpointer",
                           {"variant=TRUNCATE 250 ms", "dataset.scale=0.001", "groups.readers.hold=1h"}, arisen);
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(arisen(result));
        QVERIFY(allWaited(tallyOf(result, "checkpointer"), 250ms));
        QCOMPARE(tallyOf(result, "readers").busyWaits, 0);
    }

    // Each restart leaves the WAL shorter than all that was written to it, which is at least a page a commit.
    void aCheckpointWithATimeoutRestartsTheWalUnderLoad() {
        const auto restarted = [](const Result& result) {
            return tallyOf(result, "checkpointer").successes > 0 &&
                   result.cells[0].walBytes(WalSize::Peak) < walBytesOf(tallyOf(result, "writer").commits);
        };
        const Result result =
            onceArisen("checkpoint-starvation",
                       {"variant=RESTART 250 ms", "dataset.scale=0.001", "pragmas.synchronous=off",
                        "groups.readers.threads=2", "groups.readers.rate=500", "groups.checkpointer.rate=50"},
                       restarted);
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(restarted(result));
    }

    // The WAL's peak is what one commit has to copy, and the number of commits that it takes to get there.
    void theThresholdSetsTheSizeOfACheckpoint() {
        constexpr std::int64_t mostFramesOfACommit = 20;
        for (const auto& [variant, pages] :
             {std::pair("100 pages"s, 100), std::pair("1k pages"s, 1000), std::pair("10k pages"s, 10'000)}) {
            const Result result = resultOfPreset(
                "checkpoint-spikes", {"variant=" + variant, "dataset.scale=0.001", "pragmas.synchronous=off",
                                      "pragmas.page_size=4096", "groups.writer.count=6000", "run.duration=1h"});
            QCOMPARE(outcomeOf(result), "completed"s);
            QVERIFY(result.cells[0].walBytes(WalSize::Peak) >= walBytesOf(pages));
            QVERIFY(result.cells[0].walBytes(WalSize::Peak) < walBytesOf(pages + mostFramesOfACommit));
        }
    }

    void theLastCloseCheckpointsAndDeletesTheWal() {
        const Result result =
            resultOfPreset("reconnect-cost", {"pragmas.journal_mode=wal", "groups.writer.count=20", "run.duration=1h"});
        QCOMPARE(outcomeOf(result), "completed"s);
        const auto walOf = [&](std::size_t cell) { return result.cells.at(cell).walBytes(WalSize::AtTheEnd).value(); };
        QCOMPARE(result.cells[0].checks().at(0).found, 20);
        QCOMPARE(walOf(0), 0);
        QVERIFY(walOf(1) >= walBytesOf(20));
        QCOMPARE(walOf(1), walOf(2));
    }

    void aBatchSharesOneCommitAtEveryLevelOfDurability() {
        const Result result = resultOfPreset("durability-cost", {"dataset.scale=0.001", "groups.writer.batch=100",
                                                                 "groups.writer.count=200", "run.duration=1h"});
        QCOMPARE(outcomeOf(result), "completed"s);
        for (std::size_t cell = 0; cell < result.cells.size(); ++cell) {
            QCOMPARE(tallyOf(result, "writer", cell).successes, 200);
            QCOMPARE(tallyOf(result, "writer", cell).commits, 2);
            QVERIFY(!hasFinding(result, cell, FindingKind::PragmaNotApplied));
        }
    }
};

const RegisterSuite<SituationsTest> situationsTest;

} // namespace pragmascope::test

#include "situations_test.moc"
