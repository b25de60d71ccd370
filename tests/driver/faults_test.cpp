#include "tests/driver/running.h"

#include <csignal>

namespace pragmascope::test {
namespace {

bool signalRunnerOf(const Run& run, int signal) {
    // Zero would signal our own process group.
    return run.runnerProcessId() > 0 && kill(static_cast<pid_t>(run.runnerProcessId()), signal) == 0;
}

/// Has a shell script stand in for the runner. It can go on to the real one as "$runner".
RunnerOptions scripted(const TemporaryFolder& folder, const std::string& script) {
    const std::string lines = "runner='" + RunnerOptions::besideThisProgram().toStdString() + "'\n" + script;
    return {.program = writeScript(folder / "runner.sh", lines).c_str()};
}

/// Leaves what a kill of both programs would: no Run is there to sweep up.
bool abandonScratchIn(const std::filesystem::path& folder) {
    const Experiment experiment = smallExperiment({"run.duration=1h"});
    RunnerProcess runner(workingIn(folder), Task::Measure, trialOf(experiment, experiment.settings));
    bool ended = false;
    QObject::connect(&runner, &RunnerProcess::ended, [&] { ended = true; });
    runner.start();
    return eventually([&] { return scratchFoldersIn() == 1; }) && runner.processId() > 0 &&
           kill(static_cast<pid_t>(runner.processId()), SIGKILL) == 0 && eventually([&] { return ended; });
}

} // namespace

class FaultsTest : public QObject {
    Q_OBJECT

private slots:
    void aKilledRunnerCostsOnlyItsCell() {
        ExperimentRun run(smallExperiment({"run.duration=1h,20ms"}), {});
        run.start();
        QVERIFY(measures(run, 0) && signalRunnerOf(run, SIGKILL) && ends(run));
        VERIFY_CONTAINS(outcomeOf(run.result()), "failed: for 1 h failed: the runner died of signal 9");
        QCOMPARE(run.result().cells[1].status, Status::Completed);
        QCOMPARE(scratchFoldersIn(), 0);
    }

    void theLastRunnersRemainsAreSweptToo() {
        const TemporaryFolder work;
        ExperimentRun run(smallExperiment({"run.duration=1h"}), workingIn(work.path()));
        run.start();
        QVERIFY(measures(run, 0) && signalRunnerOf(run, SIGTERM) && ends(run));
        VERIFY_CONTAINS(outcomeOf(run.result()), "signal 15");
        QCOMPARE(entriesIn(work.path()) + scratchFoldersIn(), 0);
    }

    // The next runner is told to stop before it has swept.
    void stopRightAfterAKillLeavesNothing() {
        ExperimentRun run(smallExperiment({"run.duration=1h,2h"}), {});
        connect(&run, &Run::cellsChanged, [&] {
            if (run.currentCell() == 1U) {
                run.stop();
            }
        });
        run.start();
        QVERIFY(measures(run, 0) && signalRunnerOf(run, SIGKILL) && ends(run));
        QCOMPARE(run.result().status, Status::Cancelled);
        QCOMPARE(scratchFoldersIn(), 0);
    }

    void theNextStartSweepsAnotherWorkFolder() {
        const EmptyCache cache;
        const TemporaryFolder work;
        QVERIFY(abandonScratchIn(work.path()));
        QCOMPARE(scratchFoldersIn(work.path()), 1);
        QCOMPARE(outcomeOf(resultOf({"run.duration=10ms"})), "completed"s);
        QCOMPARE(entriesIn(work.path()) + scratchFoldersIn(), 0);
    }

    void ctrlCIsLeftToTheParent() {
        ExperimentRun run(smallExperiment({"run.duration=1h"}), {});
        run.start();
        QVERIFY(measures(run, 0) && signalRunnerOf(run, SIGINT));
        const TrialRecord& trial = run.result().cells[0].trials[0];
        const Duration before = trial.measured;
        QVERIFY(eventually([&] { return trial.measured > before + 300ms || trial.status != Status::Running; }));
        QCOMPARE(outcomeOf(run.result()), "running"s);
    }

    void aRunnerThatIgnoresStopIsKilled() {
        ExperimentRun run(smallExperiment({"run.duration=1h"}), {});
        run.start();
        QVERIFY(measures(run, 0) && signalRunnerOf(run, SIGSTOP));
        run.stop();
        QVERIFY(ends(run));
        QCOMPARE(outcomeOf(run.result()), "cancelled"s);
        QCOMPARE(scratchFoldersIn(), 0);
    }

    void anUnusableWorkFolderIsRefusedBeforeAnyBuild() {
        const EmptyCache cache;
        const TemporaryFolder work;
        writeFile(work / "file", "");
        const Result result = resultOf({}, workingIn(work / "file"));
        VERIFY_CONTAINS(outcomeOf(result), "failed: cannot write in the folder " + (work / "file").string());
        QVERIFY(result.refused);
        QCOMPARE(entriesIn(cacheFolder()), 0);
    }

    // A limit on the size of files, in blocks of 512 bytes, stands in for a disk that fills up.
    void aFullDiskIsNamedAtEveryStage() {
        const EmptyCache cache;
        const TemporaryFolder folder;
        const std::string tight = "ulimit -f 100; exec \"$runner\"";
        VERIFY_CONTAINS(outcomeOf(resultOf({}, scripted(folder, tight))), "cannot build the dataset in");
        QCOMPARE(entriesIn(cacheFolder()), 0);

        const Overrides endless{"run.duration=1h", "groups.writer.rate=max", "pragmas.wal_autocheckpoint=0"};
        VERIFY_CONTAINS(outcomeOf(resultOf(endless, scripted(folder, "ulimit -f 4000; exec \"$runner\""))),
                        "SQLite failed in the work folder");
        VERIFY_CONTAINS(outcomeOf(resultOf({}, scripted(folder, tight))), "File too large");
        QCOMPARE(scratchFoldersIn(), 0);
    }

    void aWrongRunnerIsNamed() {
        const TemporaryFolder folder;
        VERIFY_CONTAINS(outcomeOf(resultOf({}, {.program = QString::fromStdString(folder / "missing")})),
                        "cannot start");
        VERIFY_CONTAINS(outcomeOf(resultOf({}, scripted(folder, "echo no library >&2; exit 127"))),
                        "code 127 before it had finished. It said: no library");
        VERIFY_CONTAINS(outcomeOf(resultOf({}, scripted(folder, "echo Welcome; read job"))), "protocol: Welcome");
        const std::string hello = encode(Hello{protocolVersion + 1});
        VERIFY_CONTAINS(outcomeOf(resultOf({}, scripted(folder, "printf '" + hello + "'; read job"))),
                        "install them together");
    }
};

const RegisterSuite<FaultsTest> faultsTest;

} // namespace pragmascope::test

#include "faults_test.moc"
