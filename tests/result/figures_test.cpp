#include "core/result/comparison.h"
#include "core/support/random.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"

#include <algorithm>
#include <cmath>

namespace pragmascope::test {

class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void aSliverJoinsThePointBeforeIt() {
        TrialRecord trial(0, 1, 5s);
        trial.add({200ms, {{successes(100)}}});
        trial.add({2ms, {{}}});
        trial.add({200ms, {{successes(50)}}});
        QCOMPARE(trial.points.size(), 2U);
        QCOMPARE(trial.points[0].length, Duration(202ms));
        QCOMPARE(trial.points[0].groups[0].ops, 100);
        QVERIFY(trial.points[0].groups[0].p99);
    }

    void medianSplitsTheValuesInHalf() {
        QCOMPARE(median({4, 1, 3, 100}), 3.5);
        Random random(1);
        for (int count = 1; count < 40; ++count) {
            std::vector<double> values(count);
            std::ranges::generate(values, [&] { return static_cast<double>(random.between(0, 20)); });
            const double middle = median(values);
            QVERIFY(std::ranges::count_if(values, [&](double value) { return value < middle; }) <= count / 2);
            QVERIFY(std::ranges::count_if(values, [&](double value) { return value > middle; }) <= count / 2);
        }
    }

    void countsAreTotalsRatesMediansAndPercentilesMerged() {
        Result result = emptyResult();
        CellResult& cell = result.cells[0];
        addRound(cell, successes(1000, 100ns), {}, {0, 7});
        addRound(cell, successes(5, 80ms), {}, {9, 0});
        addRound(cell, successes(200, 100ns), {});
        QCOMPARE(result.valueOf(metricNamed("readers.ops"), cell), 1205.0);
        QCOMPARE(result.valueOf(metricNamed("readers.ops_per_s"), cell), 200.0);
        QCOMPARE(*result.valueOf(metricNamed("readers.p99_ms"), cell), 0.0001);
        QCOMPARE(result.valueOf(metricNamed("readers.max_ms"), cell), 80.0);
        QCOMPARE(result.valueOf(metricNamed("wal_peak_bytes"), cell), 9.0);
        QVERIFY(!result.valueOf(metricNamed("writer.p99_ms"), cell));
    }

    void onlyCompletedTrialsCount() {
        Result result = emptyResult();
        CellResult& cell = result.cells[0];
        addRound(cell, successes(1)).status = Status::Cancelled;
        addRound(cell, successes(2)).status = Status::Failed;
        QVERIFY(!cell.figures(0));
        addRound(cell, successes(4));
        QCOMPARE(cell.figures(0)->tally.successes, 4);
    }

    void aRatioIsTheGeometricMeanOfItsRounds() {
        Random random(2);
        for (int rounds = 1; rounds < 8; ++rounds) {
            Result result = emptyResult({"pragmas.journal_mode=wal,delete"});
            double product = 1;
            for (int round = 0; round < rounds; ++round) {
                const std::int64_t baseline = random.between(1, 9999);
                const std::int64_t other = random.between(1, 9999);
                addRound(result.cells[0], successes(baseline));
                addRound(result.cells[1], successes(other));
                product *= static_cast<double>(other) / static_cast<double>(baseline);
            }
            addRound(result.cells[0], successes(1)); // Has no partner.
            const Comparison comparison = comparisonsOf(result).at(0);
            QCOMPARE(comparison.rounds, rounds);
            QCOMPARE(*comparison.ratio, std::pow(product, 1.0 / rounds));
        }
    }

    void aZeroLeavesTheRatioUndefined() {
        Result result = emptyResult({"pragmas.journal_mode=wal,delete"});
        addRound(result.cells[0], successes(10));
        QVERIFY(comparisonsOf(result).empty());
        addRound(result.cells[1], successes(0));
        QVERIFY(!comparisonsOf(result).at(0).ratio);
    }

    void aTickInWhichNothingFinishedHasAnAgeAndNoPercentile() {
        TrialRecord trial(0, 1, 1s);
        trial.add({200ms, {{Tally{}, 150ms}}});
        trial.add({200ms, {{successes(1, 160ms), 5ms}}});
        trial.add({200ms, {{}}});
        QVERIFY(!trial.points[0].groups[0].p99);
        QCOMPARE(trial.points[0].groups[0].stalledFor, 150ms);
        QCOMPARE(trial.points[1].groups[0].p99, 160ms);
        QVERIFY(!trial.points[1].groups[0].stalledFor);
        QVERIFY(!trial.points[2].groups[0].stalledFor);
    }

    void longTrialsMergeSamplesAndLoseNothing() {
        TrialRecord trial(0, 1, 10min);
        for (int tick = 0; tick < 3000; ++tick) {
            trial.add({200ms, {{successes(3)}}});
        }
        QCOMPARE(std::ssize(trial.points), TrialRecord::mostPoints);
        QVERIFY(std::ranges::all_of(trial.points, [](const Point& point) { return point.groups[0].ops == 15; }));
        QCOMPARE(trial.points.back().end, 10min);
        QCOMPARE(trial.figures(0).opsPerSecond, 15.0);
    }

    void aProblemIsToldOnce() {
        Result result = emptyResult({"run.seed=1,2"});
        for (CellResult& cell : result.cells) {
            TrialRecord& trial = addRound(cell, {});
            trial.status = Status::Failed;
            trial.error = "no room";
        }
        QCOMPARE(result.problems(), std::vector{"seed 1 failed: no room"s});
    }
};

const RegisterSuite<FiguresTest> figuresTest;

} // namespace pragmascope::test

#include "figures_test.moc"
