#include "core/result_files/result_json.h"
#include "tests/driver/running.h"

#include <QJsonDocument>

#include <algorithm>

namespace pragmascope::test {

class ExperimentRunTest : public QObject {
    Q_OBJECT

private slots:
    void samplesSumToTheTotals() {
        const Result result = resultOf({"pragmas.journal_mode=wal,delete", "run.duration=300ms", "run.warmup=50ms"});
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(result.environment.sqliteVersion.starts_with("3.") && result.environment.cores > 0);
        for (const CellResult& cell : result.cells) {
            const TrialRecord& trial = cell.trials.at(0);
            QCOMPARE(trial.measured, 300ms);
            Duration length{};
            std::int64_t operations = 0;
            for (const Point& point : trial.points) {
                length += point.length;
                QCOMPARE(point.end, length);
                operations += point.total(&GroupPoint::ops);
            }
            QCOMPARE(operations, trial.tallies[0].successes + trial.tallies[1].successes);
            for (const Tally& tally : trial.tallies) {
                QCOMPARE(tally.latency.count(), tally.successes + tally.unfinished);
                QCOMPARE(tally.service.count(), tally.latency.count());
            }
            QVERIFY(cell.checks().at(0).passed());
            QVERIFY(cell.checks().at(0).found >= trial.tallies[1].successes);
        }
        QCOMPARE(result.cells[1].walBytes(), 0);
        QVERIFY(QJsonDocument::fromJson(QByteArray::fromStdString(resultJson(result))).isObject());
        QCOMPARE(scratchFoldersIn(), 0);
    }

    void everyTurnOfAPacedGroupIsAccountedFor() {
        const Result result = resultOf({"groups.writer.rate=0, 200, 1000000", "groups.readers.rate=1000"});
        QCOMPARE(outcomeOf(result), "completed"s);
        for (const CellResult& cell : result.cells) {
            for (std::size_t group = 0; group < 2; ++group) {
                const Tally tally = cell.figures(group)->tally;
                QCOMPARE(tally.successes + tally.errors() + tally.unfinished + tally.backlog,
                         std::llround(*cell.spec.workload.groups[group].pace.rate / 10));
            }
        }
        QVERIFY(hasFinding(result, 2, FindingKind::RateNotReached));
    }

    void roundsFollowThePlan() {
        const Experiment experiment =
            smallExperiment({"pragmas.page_size=1024,8192", "run.rounds=3", "run.duration=10ms"});
        ExperimentRun run(experiment, {});
        std::vector<PlannedTrial> order;
        std::vector<double> fractions;
        int finishes = 0;
        connect(&run, &Run::finished, [&] { ++finishes; });
        connect(&run, &Run::advanced, [&] {
            if (const auto cell = run.currentCell()) {
                order.push_back({*cell, run.result().cells[*cell].trials.back().round});
                fractions.push_back(run.progress().fraction.value_or(-1));
            }
        });
        run.start();
        QVERIFY(ends(run));
        QCOMPARE(outcomeOf(run.result()), "completed"s);
        order.erase(std::ranges::unique(order).begin(), order.end());
        QCOMPARE(order, planOf(experiment));
        QVERIFY(std::ranges::is_sorted(fractions) && fractions.front() >= 0 && fractions.back() <= 1);
        QCOMPARE(finishes, 1);
        QCOMPARE(run.result().cells[0].effective(0, "page_size"), Value(std::int64_t{1024}));
        QCOMPARE(run.result().cells[1].effective(1, "page_size"), Value(std::int64_t{8192}));
    }

    // The last tick of this warm-up is planned just before its end, and so is taken after it.
    void noSampleArrivesDuringWarmUp() {
        ExperimentRun run(smallExperiment({"run.warmup=50001us", "run.duration=200ms"}), {});
        bool sampledInWarmUp = false;
        connect(&run, &Run::advanced, [&] {
            const auto& trials = run.result().cells[0].trials;
            if (!trials.empty() && trials[0].measured > 0s &&
                run.progress().activity.find("Warming") != std::string::npos) {
                sampledInWarmUp = true;
            }
        });
        run.start();
        QVERIFY(ends(run));
        QCOMPARE(outcomeOf(run.result()), "completed"s);
        QVERIFY(!sampledInWarmUp);
    }

    void aClampedPragmaIsReported() {
        const Result result = resultOf({"pragmas.mmap_size=1MiB,100TB", "run.duration=10ms"});
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(!hasFinding(result, 0, FindingKind::PragmaNotApplied));
        QVERIFY(hasFinding(result, 1, FindingKind::PragmaNotApplied));
    }

    void theDiskLimitEndsATrialWithItsFigures() {
        const Result result = resultOf({"run.disk_limit=100kB", "run.duration=1h"});
        QCOMPARE(outcomeOf(result), "completed"s);
        QVERIFY(hasFinding(result, 0, FindingKind::DiskLimitReached));
        QVERIFY(result.cells[0].checks().at(0).passed());
    }

    void theDiskLimitDuringWarmUpFailsTheCell() {
        VERIFY_CONTAINS(outcomeOf(resultOf({"run.disk_limit=100kB", "run.warmup=1h"})),
                        "disk limit of 100 kB during warm-up");
    }

    void stopKeepsTheFinishedCells() {
        ExperimentRun run(smallExperiment({"run.duration=20ms,1h,30ms"}), {});
        run.start();
        QVERIFY(measures(run, 1));
        run.stop();
        QVERIFY(ends(run));
        const Result& result = run.result();
        QCOMPARE(outcomeOf(result), "cancelled"s);
        QCOMPARE(result.cells[0].status, Status::Completed);
        QCOMPARE(result.cells[1].status, Status::Cancelled);
        QCOMPARE(result.cells[2].status, Status::Cancelled);
        QVERIFY(result.cells[0].figures(0) && !result.cells[1].figures(0));
        QCOMPARE(scratchFoldersIn(), 0);
    }

    void stopAtOnceIsNotAFailure() {
        ExperimentRun run(smallExperiment(), {});
        run.start();
        run.stop();
        QVERIFY(ends(run));
        QCOMPARE(outcomeOf(run.result()), "cancelled"s);
    }

    void stopDuringTheBuildLeavesNothing() {
        const EmptyCache cache;
        ExperimentRun run(smallExperiment({"dataset.scale=0.3"}), {});
        connect(&run, &Run::advanced, [&] {
            if (run.progress().activity.starts_with("Building")) {
                run.stop();
            }
        });
        run.start();
        QVERIFY(ends(run));
        QCOMPARE(outcomeOf(run.result()), "cancelled"s);
        QCOMPARE(entriesIn(cacheFolder()), 0);
    }

    void destroyingARunEndsItsRunner() {
        {
            ExperimentRun run(smallExperiment({"run.duration=1h"}), {});
            run.start();
            QVERIFY(measures(run, 0));
            QCOMPARE(scratchFoldersIn(), 1);
        }
        QCOMPARE(scratchFoldersIn(), 0);
    }

    void twoRunsShareAnEmptyCache() {
        const EmptyCache cache;
        ExperimentRun longer(smallExperiment({"run.duration=1h"}), {});
        ExperimentRun shorter(smallExperiment({"run.rounds=2"}), {});
        longer.start();
        shorter.start();
        QVERIFY(measures(longer, 0) && ends(shorter));
        QCOMPARE(outcomeOf(shorter.result()), "completed"s);

        QCOMPARE(outcomeOf(resultOf({})), "completed"s);
        QCOMPARE(scratchFoldersIn(), 1); // No sweep took the living run's folder.
        longer.stop();
        QVERIFY(ends(longer));
        QCOMPARE(outcomeOf(longer.result()), "cancelled"s);
        QCOMPARE(listCachedDatasets().size(), 1U);
    }
};

const RegisterSuite<ExperimentRunTest> experimentRunTest;

} // namespace pragmascope::test

#include "experiment_run_test.moc"
