#include "core/lessons/phrases.h"
#include "core/support/text_file.h"
#include "tests/driver/running.h"
#include "tests/sandbox/playing.h"

#include <csignal>

namespace pragmascope::test {
namespace {

using namespace sandbox;

constexpr std::string_view endless =
    "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT count(*) FROM c";

// W and R stand for the sample's write and read.
std::string sample(std::string_view mode, std::string_view steps) {
    const std::string lines = replaceAll(steps, " | ", "\n") + '\n';
    return "sample " + std::string(mode) + '\n' +
           replaceAll(replaceAll(lines, " W\n", " UPDATE accounts SET balance = balance + 10\n"), " R\n",
                      " SELECT balance FROM accounts\n");
}

} // namespace

class SandboxTest : public QObject {
    Q_OBJECT

private slots:
    void framesKnowTheirPagesTablesAndCommits() {
        const Played played(sample("wal", "A: repeat 3 W | A: PRAGMA wal_checkpoint | A: W"));
        const State& state = played.state();
        QCOMPARE(state.log.bytes, 32 + 6 * (24 + 4096));
        QCOMPARE(state.log.committed, 2);
        QCOMPARE(state.nameOf(state.log.frames[0].owner), "accounts"s);
        QCOMPARE(state.nameOf(state.log.frames[1].owner), "history"s);
        QVERIFY(!state.log.frames[0].header.commits() && state.log.frames[1].header.commits());
        QCOMPARE(state.statusOf(2), FrameStatus::Committed);
        QCOMPARE(state.framesThatAre(FrameStatus::Stale), 4);
        QVERIFY(!state.file.pages[0].newerInLog());
        QCOMPARE(state.file.pages[2].newestFrame, 2);
    }

    void aCheckpointedFrameNeedNotBeInTheFile() {
        Played played(
            sample("wal", "B: W | A: BEGIN | A: R | B: INSERT INTO history VALUES (1) | B: PRAGMA wal_checkpoint"));
        QCOMPARE(played.state().log.backfilled, 2);
        QCOMPARE(played.state().statusOf(1), FrameStatus::Checkpointed);
        QCOMPARE(played.state().statusOf(2), FrameStatus::Skipped);
        VERIFY_CONTAINS(describeFrame(played.state(), 2), "not copied: frame 3");
        played.play("A: COMMIT\nB: PRAGMA wal_checkpoint");
        QCOMPARE(played.state().framesThatAre(FrameStatus::Checkpointed), 3);
    }

    void aMarkGoesWithItsReaderAndLagsWhenItIsShared() {
        Played played(sample("wal", ""));
        for (const std::string name : {"A", "B", "C", "D", "E"}) {
            played.play("writer: UPDATE accounts SET balance = balance + 1\n" + name +
                        ": BEGIN; SELECT * FROM accounts");
        }
        const ReadLock fifth = played.connection("E").locks.read.value();
        QCOMPARE(fifth.snapshot, 10);
        QCOMPARE(fifth.mark, 8);
        QCOMPARE(fifth.slot, played.connection("D").locks.read->slot);
        QVERIFY(!played.play("A: COMMIT").connection("A").locks.read);
        QCOMPARE(played.play("A: PRAGMA wal_checkpoint").state().log.backfilled, 4);
    }

    void aReadersOwnCommitMovesItsSnapshot() {
        const Played played(sample("wal", "A: W | A: unfinished R | A: W"));
        QCOMPARE(played.connection("A").locks.read->snapshot, 4);
    }

    void aReaderOfTheFileAloneSurvivesARestart() {
        Played played(sample("wal", "B: W | B: PRAGMA wal_checkpoint | A: BEGIN | A: R | B: W"));
        QVERIFY(restartsLog(played.last()));
        QVERIFY((played.connection("A").locks.read == ReadLock{0, 0, 0}));
        VERIFY_CONTAINS(played.play("B: PRAGMA wal_checkpoint").said(), "A is still reading the database file alone");
    }

    void aReadTellsWhereEachPageCameFrom() {
        Played played(sample("wal", "B: INSERT INTO history VALUES (1) | A: SELECT * FROM accounts, history"));
        QVERIFY((played.outcome().reads ==
                 std::vector<PageRead>{{Source::File, 1}, {Source::File, 2}, {Source::Log, 3, 1}}));
        VERIFY_CONTAINS(played.play("A: SELECT * FROM accounts").said(),
                        "A's query returned 100. Every page was in A's own cache.");
    }

    void eachRefusalNamesTheHolderAndTheWayOut_data() {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("who");
        QTest::addColumn<QString>("remedy");
        const auto row = [](const char* mode, const char* steps, const char* who, const char* remedy) {
            QTest::addRow("%s: %s", mode, steps) << mode << steps << who << remedy;
        };
        row("wal", "A: BEGIN IMMEDIATE | B: W", "A holds the write lock", "with a busy timeout B would wait");
        row("wal", "A: BEGIN IMMEDIATE | B: PRAGMA busy_timeout = 30 | B: W | wait", "B gave up after",
            "once A has committed");
        row("wal", "A: BEGIN IMMEDIATE | B: BEGIN | B: R | B: W", "A holds the write lock", "BEGIN IMMEDIATE");
        row("wal", "B: unfinished R | A: W | B: W", "committed since B began", "Finish the SELECT");
        row("wal", "A: R | B: PRAGMA journal_mode = DELETE", "A has the database open", "once A has closed");
        row("wal", "A: PRAGMA locking_mode = EXCLUSIVE | A: W | B: R", "A holds EXCLUSIVE", "once A has closed");
        row("wal", "A: W | A: BEGIN | A: R | A: PRAGMA wal_checkpoint", "A's own transaction", "End it first");
        row("wal", "B: W | A: BEGIN | A: R | B: PRAGMA wal_checkpoint(RESTART)", "A is still reading the WAL",
            "once A has finished");
        row("wal", "A: W | A: BEGIN IMMEDIATE | B: PRAGMA wal_checkpoint(FULL)", "A holds the write lock",
            "once A has committed");
        row("wal", "C: BEGIN IMMEDIATE | A: PRAGMA busy_timeout = 600000 | A: PRAGMA wal_checkpoint(FULL) | B: W",
            "C holds the write lock", "once C has committed");
        row("wal",
            "C: BEGIN IMMEDIATE | A: PRAGMA busy_timeout = 600000 | A: PRAGMA wal_checkpoint(FULL) | B: PRAGMA "
            "wal_checkpoint",
            "did nothing. A is running a checkpoint", "once that checkpoint has ended");
        row("wal", "C: BEGIN IMMEDIATE | B: PRAGMA journal_mode = DELETE", "C has the database open",
            "once C has closed");
        row("wal", "B: BEGIN | B: unfinished R | A: W | B: W", "committed since B began",
            "Finish the SELECT, roll back");
        row("delete", "A: BEGIN IMMEDIATE | B: W", "A holds RESERVED", "once A has committed");
        row("delete", "A: BEGIN EXCLUSIVE | B: R", "A holds EXCLUSIVE", "once A has committed");
        row("delete", "A: BEGIN EXCLUSIVE | copy backup", "A holds EXCLUSIVE", "once A has committed");
        row("delete", "A: unfinished R | C: unfinished R | B: W", "A and C hold SHARED", "have finished reading");
        row("delete", "A: unfinished R | B: BEGIN | B: W | B: COMMIT", "A holds SHARED", "B keeps PENDING");
        row("delete", "A: unfinished R | B: BEGIN | B: W | B: COMMIT | C: R", "B holds PENDING",
            "once B has committed");
    }

    void eachRefusalNamesTheHolderAndTheWayOut() {
        QFETCH(QString, mode);
        QFETCH(QString, steps);
        QFETCH(QString, who);
        QFETCH(QString, remedy);
        Played played(sample(mode.toStdString(), steps.toStdString()));
        const std::vector<Moment>& moments = played.run().transcript().moments();
        const std::string said = narrate(moments[moments.size() - (steps.endsWith("wait") ? 2 : 1)]);
        VERIFY_CONTAINS(said, who.toStdString());
        VERIFY_CONTAINS(said, remedy.toStdString());
    }

    void theNarrationGoesByWhatHappened() {
        const auto said = [](std::string_view mode, std::string_view steps) {
            return Played(sample(mode, steps)).said();
        };
        QCOMPARE(said("delete",
                      "A: PRAGMA cache_size = 2 | A: BEGIN; INSERT INTO history VALUES (zeroblob(99999)); ROLLBACK"),
                 "A rolled a transaction back."s);
        VERIFY_CONTAINS(said("delete", "A: UPDATE accounts SET balance = 1 RETURNING balance"),
                        "and committed 3 pages");
        VERIFY_CONTAINS(said("wal", "A: PRAGMA locking_mode = EXCLUSIVE | A: W | A: PRAGMA wal_checkpoint"),
                        "2 of 2 frames checkpointed. The checkpoint wrote 2 pages. The WAL keeps its size");
        VERIFY_CONTAINS(said("delete", "A: BEGIN | A: W | kill"), "its journal is not hot");
        VERIFY_CONTAINS(said("wal", "A: DELETE FROM accounts; SELECT nothing_"), "had committed before that stays");
        VERIFY_CONTAINS(said("wal", "A: repeat 2 W | A: SELECT rowid, * FROM history"),
                        "A's query returned 2 rows (1, 10; 2, 10)");
        VERIFY_CONTAINS(
            said("wal", "A: UPDATE history SET amount = 1; DELETE FROM accounts | copy file"),
            "1 row in accounts instead of 0 and 0 rows in history, and integrity_check says ok. The copy lacks");
        VERIFY_CONTAINS(said("wal", "A: W | kill | copy backup | B: R"), "Recovery");
        VERIFY_CONTAINS(said("wal", "A: unfinished DELETE FROM accounts RETURNING 1"), "Only a statement that reads");
        VERIFY_CONTAINS(
            said("delete",
                 "A: unfinished R | B: PRAGMA busy_timeout = 600000 | B: BEGIN | B: W | B: COMMIT | B: interrupt"),
            "Its whole transaction was rolled back");
    }

    void aTimeoutThatRanOutRunsOutAgainInTheScript() {
        Played played(sample("wal", "A: BEGIN IMMEDIATE | B: PRAGMA busy_timeout = 50 | B: W"));
        played.waitUntil([&] { return played.run().transcript().endOf(3).has_value(); }).play("A: COMMIT");
        const std::string script = scriptOf(played.run().script());
        VERIFY_CONTAINS(script, "B: wait\nA: COMMIT");
        Played again(script);
        QCOMPARE(again.state().log.committed, 0);
        QCOMPARE(scriptOf(again.run().script()), script);
    }

    void anEndlessCheckDoesNotHoldUpACrash() {
        const Played played("A: PRAGMA ignore_check_constraints = 1\n"
                            "A: CREATE TABLE t(n CHECK(instr(hex(zeroblob(n)), hex(zeroblob(n / 4)) || 'x') = 0))\n"
                            "A: INSERT INTO t VALUES (9000000)\nkill");
        VERIFY_CONTAINS(played.said(), "took too long");
    }

    void oneWaitsWhileTheOthersGoOn() {
        Played played(sample("wal", "A: BEGIN IMMEDIATE | B: PRAGMA busy_timeout = 600000 | B: W | C: R"));
        QCOMPARE(played.value(), 100);
        QCOMPARE(played.connection("B").doing, ConnectionActivity::Waiting);
        QCOMPARE(played.connection("B").timeout, 10min);
        QVERIFY(!played.run().transcript().endOf(3));
        played.play("A: COMMIT");
        QVERIFY(played.last().resumed && played.outcome().ok() && played.outcome().waited > 0s);
        QCOMPARE(played.last().number, 3);
        QCOMPARE(played.state().log.committed, 2);
    }

    void aWaitEndsByAnInterruptOrAKill() {
        for (const std::string mode : {"wal", "delete"}) {
            Played played(sample(mode, "A: BEGIN IMMEDIATE | B: PRAGMA busy_timeout = 600000 | B: W | B: interrupt"));
            QCOMPARE(played.outcome().code, "SQLITE_INTERRUPT"s);
            QCOMPARE(played.play("B: BEGIN IMMEDIATE\nkill").outcome().code, "KILLED"s);
            QVERIFY(played.play("B: BEGIN IMMEDIATE").outcome().ok());
        }
    }

    void anEndlessStatementCanBeInterrupted() {
        Played played;
        played.queue("A: " + std::string(endless) + "\nB: SELECT 7");
        played.waitUntil([&] { return played.state().connection("A") != nullptr; });
        QCOMPARE(played.connection("A").doing, ConnectionActivity::Running);
        played.run().interrupt("A");
        QCOMPARE(played.play("").value(), 7);
        const Transcript& transcript = played.run().transcript();
        QCOMPARE(transcript.moments()[transcript.endOf(0).value()].outcome->code, "SQLITE_INTERRUPT"s);
    }

    void aFunctionThatHeedsNoInterruptCostsItsProcessOnly() {
        Played played(sample("wal", "A: W | A: SELECT instr(hex(zeroblob(9000000)), hex(zeroblob(2000000)) || 'x') | "
                                    "A: interrupt | B: R"));
        QCOMPARE(played.value(), 110);
        const Transcript& transcript = played.run().transcript();
        QCOMPARE(transcript.moments()[transcript.endOf(2).value()].outcome->code, "KILLED"s);
    }

    void aKillLosesNoCommitAndAPowerCutThoseNotSynced_data() {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("synchronous");
        QTest::addColumn<int>("afterPowerCut");
        QTest::addRow("wal full") << "wal" << "FULL" << 130;
        QTest::addRow("wal normal") << "wal" << "NORMAL" << 100;
        QTest::addRow("wal off") << "wal" << "OFF" << 100;
        QTest::addRow("delete extra") << "delete" << "EXTRA" << 130;
        QTest::addRow("delete full") << "delete" << "FULL" << 120;
        QTest::addRow("delete off") << "delete" << "OFF" << 100;
    }

    void aKillLosesNoCommitAndAPowerCutThoseNotSynced() {
        QFETCH(QString, mode);
        QFETCH(QString, synchronous);
        QFETCH(int, afterPowerCut);
        const std::string writes = "A: PRAGMA synchronous = " + synchronous.toStdString() + " | A: repeat 3 W | ";
        QCOMPARE(Played(sample(mode.toStdString(), writes + "kill | B: R")).value(), 130);
        Played played(sample(mode.toStdString(), writes + "power-cut"));
        QCOMPARE(played.outcome().actual->integrity, "ok"s);
        QCOMPARE(played.play("B: SELECT balance FROM accounts").value(), afterPowerCut);
    }

    void aSyncKeepsWhatAnEarlierProcessWrote() {
        QCOMPARE(Played(sample("wal", "A: PRAGMA synchronous = OFF | A: repeat 3 W | kill | B: W | power-cut | C: R"))
                     .value(),
                 140);
    }

    void aPowerCutAtFullKeepsEveryCommitThroughRestartsAndCloses() {
        const std::array steps{"A: W",
                               "B: W",
                               "A: close",
                               "B: close",
                               "A: PRAGMA wal_checkpoint",
                               "kill",
                               "power-cut",
                               "B: PRAGMA wal_checkpoint(TRUNCATE)"};
        std::string script;
        int balance = 100;
        for (unsigned state = 7, count = 0; count < 80; ++count) {
            state = state * 1'103'515'245 + 12'345;
            const std::size_t step = (state >> 16U) % steps.size();
            script += steps.at(step) + " | "s;
            balance += step < 2 ? 10 : 0;
        }
        QCOMPARE(Played(sample("wal", script + "power-cut | C: R")).value(), balance);
    }

    void copiesDisturbNoLock() {
        Played played(sample("delete", "A: BEGIN | A: R | copy file | copy backup | copy vacuum"));
        QVERIFY(played.outcome().copy == played.outcome().actual);
        QCOMPARE(played.play("B: DELETE FROM accounts").outcome().code, "SQLITE_BUSY"s);
    }

    void everyStepWorksOnAnEmptyDatabase() {
        Played played("copy file\npower-cut\ncopy backup\nkill\ncopy vacuum\nA: close\nA: finish\nA: interrupt\nwait");
        for (const Moment& moment : played.run().transcript().moments()) {
            QVERIFY2(!isRefusal(moment) && !narrate(moment).empty(), lineOf(moment.step).c_str());
        }
    }

    void sqlReachesNothingElse() {
        const TemporaryFolder folder;
        const std::string target = "'" + (folder / "out.db").string() + "'";
        Played played(sample("wal", ""));
        for (const std::string& sql :
             {"ATTACH " + target + " AS other", "VACUUM INTO " + target, "SELECT load_extension('x')"s,
              "PRAGMA writable_schema = ON"s, "PRAGMA temp_store_directory = " + target,
              "PRAGMA wal_checkpoint(everything)"s}) {
            QVERIFY2(played.play("A: " + sql).outcome().guarded, sql.c_str());
        }
        QCOMPARE(entriesIn(folder.path()), 0);
        VERIFY_CONTAINS(played.play("A: SELECT * FROM nowhere").said(), "SQLITE_ERROR: No such table: nowhere");
        QVERIFY(played.play("A: VACUUM").outcome().ok());
    }

    void filesAndRowsHaveLimits() {
        Played played(
            sample("wal", "A: PRAGMA synchronous = OFF | A: INSERT INTO history VALUES (zeroblob(70000000))"));
        VERIFY_CONTAINS(played.said(), "SQLITE_FULL: Database or disk is full. A file of the sandbox can have 64 MiB");
        played.play("A: WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 50000) SELECT n FROM c");
        QCOMPARE(played.outcome().rowCount, 50'000);
        QVERIFY(played.outcome().rows.size() > 10'000 && played.outcome().rows.size() < 50'000);
    }

    void itLeavesNothingBehindAndTellsOfItsRunnersDeath() {
        const EmptyCache cache;
        {
            const Played played(sample("wal", "A: BEGIN IMMEDIATE | B: PRAGMA busy_timeout = 600000 | B: W"));
            QCOMPARE(scratchFoldersIn(), 1);
        }
        QCOMPARE(scratchFoldersIn(), 0);

        Played played(sample("wal", "A: W"));
        kill(static_cast<pid_t>(played.run().findChild<QProcess*>()->processId()), SIGKILL);
        QVERIFY(eventually([&] { return played.run().failure().has_value(); }));
        VERIFY_CONTAINS(*played.run().failure(), "signal 9");
        played.run().replay(played.run().steps());
        QCOMPARE(played.play("A: SELECT balance FROM accounts").value(), 110);
    }
};

const RegisterSuite<SandboxTest> sandboxTest;

} // namespace pragmascope::test

#include "engine_test.moc"
