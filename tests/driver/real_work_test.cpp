// Rows, commits, the longest wait, the automatic warm-up and settling, on the real engine.

#include "core/summaries/answer.h"
#include "tests/driver/running.h"

namespace pragmascope::test {
namespace {

constexpr std::string_view ledger = R"toml(
    dataset.sql = """
        CREATE TABLE t(id INTEGER PRIMARY KEY, v INTEGER);
        INSERT INTO t VALUES (1, 0), (2, 0), (3, 0);
        CREATE TABLE audited(id INTEGER PRIMARY KEY);
        CREATE TRIGGER audit AFTER INSERT ON audited BEGIN UPDATE t SET v = v + 1; END;
        CREATE VIEW shown AS SELECT v FROM t WHERE id = 1;
        CREATE TRIGGER bump INSTEAD OF UPDATE ON shown BEGIN UPDATE t SET v = v + 1 WHERE id = 1; END;
    """
    run = { duration = "200ms", warmup = 0 }
    pragmas = { journal_mode = "wal", synchronous = "off", busy_timeout = 5000 }
    groups.main = { do = "all" }
    groups.other = { do = "one", rate = 0 }

    [operations]
    all.sql = "SELECT v FROM t"
    none.sql = "SELECT v FROM t WHERE id = -1"
    one.sql = "UPDATE t SET v = v + 1 WHERE id = 1"
    miss.sql = "UPDATE t SET v = v + 1 WHERE id = -1"
    same.sql = "UPDATE t SET v = 0"
    both.sql = ["UPDATE t SET v = v + 1 RETURNING v", "SELECT v FROM t WHERE id < 3", "DELETE FROM t WHERE id = -1"]
    triggering.sql = "INSERT INTO audited DEFAULT VALUES"
    through.sql = "UPDATE shown SET v = 1"
    pack.sql = "VACUUM"
)toml";

Result ledgerWith(const Overrides& overrides) {
    return runToTheEnd(overridden(readExperiment(ledger, "ledger"), overrides));
}

} // namespace

class RealWorkTest : public QObject {
    Q_OBJECT

private slots:
    void rowsAndCommitsAreExact_data() {
        QTest::addColumn<int>("returned");
        QTest::addColumn<int>("changed");
        QTest::addColumn<int>("commits");
        QTest::addColumn<bool>("doubted");
        QTest::newRow("all") << 3 << 0 << 0 << false;
        QTest::newRow("none") << 0 << 0 << 0 << true;
        QTest::newRow("one") << 0 << 1 << 1 << false;
        QTest::newRow("miss") << 0 << 0 << 0 << true;
        QTest::newRow("same") << 0 << 3 << 0 << true;
        QTest::newRow("both") << 5 << 3 << 1 << false;
        QTest::newRow("triggering") << 0 << 1 << 1 << false;
        QTest::newRow("through") << 0 << 1 << 1 << false;
        QTest::newRow("pack") << 0 << 0 << 1 << false;
    }

    // Flat out and with a count, since a lone statement takes a loop of its own when it runs flat out.
    void rowsAndCommitsAreExact() {
        QFETCH(const int, returned);
        QFETCH(const int, changed);
        QFETCH(const int, commits);
        QFETCH(const bool, doubted);
        const std::string operation = "groups.main.do="s + QTest::currentDataTag();
        for (const Overrides& overrides :
             {Overrides{operation}, Overrides{operation, "groups.main.count=50", "run.duration=50s"}}) {
            const Result result = ledgerWith(overrides);
            QCOMPARE(outcomeOf(result), "completed"s);
            const GroupFigures figures = *result.cells[0].figures(0);
            const Tally& tally = figures.tally;
            QCOMPARE(tally.rowsReturned, returned * tally.successes);
            QCOMPARE(tally.rowsChanged, changed * tally.successes);
            QCOMPARE(tally.commits, commits * tally.successes);
            QCOMPARE(figures.workers.at(0), (WorkerCount{tally.successes, tally.commits}));
            QCOMPARE(tally.latency.count(), tally.successes + tally.unfinished);
            QCOMPARE(hasFinding(result, 0, FindingKind::NoRows), doubted && tally.successes >= 20);
        }
    }

    void writesThatChangeNothingAreNoComparisonOfDurability() {
        const Result result = ledgerWith(
            {"groups.main.do=miss", "groups.main.count=50", "run.duration=50s", "pragmas.synchronous=full,off"});
        const Answer answer = *answerOf(result);
        VERIFY_CONTAINS(answer.sentence, "the operation “miss” never changed a row");
        VERIFY_CONTAINS(answer.caveats.front().text(), " in 2 cases");
        VERIFY_CONTAINS(answer.caveats.front().text(), "50 times, and no run changed a row");
        QVERIFY(!hasFinding(result, 1, FindingKind::DurabilityDiffers));
    }

    void aMissInABatchIsNotHiddenByItsNeighbours() {
        const Result result = ledgerWith(
            {"groups.main.do={one=1, miss=1}", "groups.main.batch=10", "groups.main.count=200", "run.duration=50s"});
        const Tally missed = result.cells[0].figures(0, "miss")->tally;
        QCOMPARE(missed.withoutRows, missed.successes);
        QCOMPARE(result.cells[0].figures(0, "one")->tally.withoutRows, 0);
    }

    void theWorstIsTheWaitOfAWriteThatFailed() {
        const Result result = ledgerWith({"run.duration=50s", "pragmas.busy_timeout=100", "groups.main.do=one",
                                          "groups.main.start=500ms", "groups.main.count=1", "groups.other.rate=max",
                                          "groups.other.count=1", "groups.other.hold=2s"});
        QCOMPARE(result.cells[0].figures(0)->tally.busyErrors(), 1);
        QVERIFY(result.valueOf({"main", &fieldNamed("max_ms")}, result.cells[0]) >= 100.0);
    }

    void anAutomaticWarmupKeepsPacesAndTimetables() {
        const Result result = ledgerWith({"run.warmup=auto", "run.duration=1s", "groups.main.rate=0.5",
                                          "groups.other.rate=max", "groups.other.start=100ms", "groups.other.count=7"});
        QCOMPARE(outcomeOf(result), "completed"s);
        const TrialRecord& trial = result.cells[0].trials.at(0);
        QVERIFY(trial.automaticWarmup && trial.automaticWarmup->length >= shortestAutomaticWarmup);
        QCOMPARE(trial.measured, Duration(1s));
        const auto begun = [](const Tally& tally) { return tally.successes + tally.unfinished + tally.backlog; };
        QCOMPARE(begun(trial.tallies[0]), 1);
        QCOMPARE(begun(trial.tallies[1]), 7);
    }

    void stopEndsAnAutomaticWarmup() {
        ExperimentRun run(smallExperiment({"run.warmup=auto", "groups.writer.start=0"}), {});
        run.start();
        QVERIFY(eventually([&] { return run.progress().activity.find("Warming up") != std::string::npos; }));
        run.stop();
        QVERIFY(ends(run));
        QCOMPARE(outcomeOf(run.result()), "cancelled"s);
    }

    // The counts are the same in every round, so the fivefold gap is settled at the first look.
    void settlingStopsOnceTheGapIsShown() {
        Experiment experiment =
            overridden(readExperiment(ledger, "ledger"), {"groups.main.count=100, 500", "run.duration=50s"});
        experiment.compareMetric = Metric{"main", &fieldNamed("ops")};
        ExperimentRun run(experiment, {}, UntilSettled{1h});
        run.start();
        QVERIFY(ends(run));
        const Result& result = run.result();
        QCOMPARE(outcomeOf(result), "completed"s);
        QCOMPARE(result.experiment.rounds(), 5);
        QCOMPARE(result.looks, 1);
        QVERIFY(!canBeSettled(result));
        QCOMPARE(refusalOf([&] { ExperimentRun(result, UntilSettled(), {}); }), "it has no comparison left to settle"s);
    }

    void settlingBeginsNoRoundThatTheBudgetCannotHold() {
        ExperimentRun run(smallExperiment({"pragmas.cache_size=2000,2001"}), {}, UntilSettled{1ms});
        run.start();
        QVERIFY(ends(run));
        QCOMPARE(run.result().roundsBegun(), 1);
        QVERIFY(run.ranOutOfBudget());
        VERIFY_CONTAINS(refusalOf([&] { ExperimentRun(run.result(), UntilSettled{1ms}, {}); }),
                        "too short for one round");
        VERIFY_CONTAINS(refusalOf([] { ExperimentRun(smallExperiment(), {}, UntilSettled()); }), "compares nothing");
    }
};

const RegisterSuite<RealWorkTest> realWorkTest;

} // namespace pragmascope::test

#include "real_work_test.moc"
