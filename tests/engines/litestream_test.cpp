#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/summaries/engine_tables.h"
#include "tests/driver/preset_runs.h"
#include "tests/support/extras.h"
#include "tests/support/processes.h"

namespace pragmascope::test {

class LitestreamTest : public QObject {
    Q_OBJECT

private slots:
    void init() { SKIP_WITHOUT(Extra::Litestream); }

    void aReplicatorThatSurvivesLosesNothing() {
        const TemporaryFolder folder;
        const Result result =
            resultOf({"run.replica=litestream", "run.crash=writer"}, workingIn(folder / "with $HOME, ü"));
        QCOMPARE(outcomeOf(result), "completed"s);
        const TrialRecord& trial = result.cells[0].trials[0];
        QVERIFY(trial.checks.at(0).found > 0);
        QVERIFY(trial.loss == Loss{.acknowledgedRows = trial.checks[0].found});
        QCOMPARE(trial.engine.software.at(1).name, "Litestream"s);
        QCOMPARE(entriesIn(folder / "with $HOME, ü"), 0);
    }

    void aCrashOfBothLosesSomeOfWhatWasAcknowledged() {
        const Result result =
            onceArisen("litestream-loss",
                       {"variant=Both killed", "dataset.scale=0.001", "run.rounds=1", "groups.writer.rate=1000"},
                       [](const Result& each) { return each.cells[0].trials[0].loss.value().rows > 0; });
        QCOMPARE(outcomeOf(result), "completed"s);
        const TrialRecord& trial = result.cells[0].trials[0];
        const Loss loss = trial.loss.value();
        QVERIFY(loss.rows > 0 && loss.rows <= trial.checks.at(0).acknowledged && loss.time > 0s);
        QCOMPARE(std::ssize(lossesTableOf(result).rows), 1);
        QCOMPARE(resultJson(readResult(resultJson(result), "saved")), resultJson(result));
    }

    void itsDeathEndsTheTrial() {
        for (const std::string crash : {"none", "both"}) {
            ExperimentRun run(smallExperiment({"run.replica=litestream", "run.crash=" + crash, "run.duration=1h"}), {});
            run.start();
            QVERIFY(measures(run, 0));
            const std::vector<Descendant> helpers = descendantsOf(run.runnerProcessId());
            QVERIFY(killAmong(helpers, "litestream") && ends(run));
            VERIFY_CONTAINS(outcomeOf(run.result()), "Litestream died, killed by signal 9");
            QVERIFY(haveEnded(helpers));
        }
        QCOMPARE(scratchFoldersIn(), 0);
    }

    void stopLeavesNothingRunning() {
        ExperimentRun run(smallExperiment({"run.replica=litestream", "run.crash=both", "run.duration=1h"}), {});
        run.start();
        QVERIFY(measures(run, 0));
        const std::vector<Descendant> helpers = descendantsOf(run.runnerProcessId());
        run.stop();
        QVERIFY(ends(run));
        QCOMPARE(outcomeOf(run.result()), "cancelled"s);
        QVERIFY(helpers.size() == 2 && haveEnded(helpers));
    }

    void aCheckThatGrowsTooFastIsNoGain() {
        const Result result = runToTheEnd(readExperiment(R"toml(
            dataset.sql = "CREATE TABLE t(n)"
            run = { duration = "50s", warmup = 0, replica = "litestream", crash = "writer" }
            pragmas.journal_mode = "wal"
            groups.writer = { do = "two", count = 5 }
            operations.two.sql = "INSERT INTO t VALUES (1), (2)"
            checks.all = { sql = "SELECT count(*) FROM t", grows_by = "two" }
        )toml",
                                                         "two"));
        VERIFY_CONTAINS(outcomeOf(result), "grew by 10");
        QVERIFY(readResult(resultJson(result), "saved").cells[0].trials[0].loss == Loss{.acknowledgedRows = 5});
    }

    void anOldOneIsNamed() {
        const TemporaryFolder folder;
        const Variable elsewhere("PRAGMASCOPE_LITESTREAM", writeScript(folder / "litestream", "echo v0.3.13"));
        VERIFY_CONTAINS(outcomeOf(resultOf({"run.replica=litestream"})), "is Litestream v0.3.13");
    }

    void itNeedsAWal() {
        const Result result = resultOf({"run.replica=litestream", "pragmas.journal_mode=delete,wal"});
        VERIFY_CONTAINS(outcomeOf(result), "run.replica needs journal_mode = \"wal\"");
        QCOMPARE(result.cells[1].status, Status::Completed);
    }
};

const RegisterSuite<LitestreamTest> litestreamTest;

} // namespace pragmascope::test

#include "litestream_test.moc"
