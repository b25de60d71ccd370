#include "core/result/settling.h"
#include "core/summaries/answer.h"
#include "core/support/lists.h"
#include "core/support/random.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"

#include <cmath>

namespace pragmascope::test {
namespace {

constexpr auto twoCaches = "pragmas.cache_size=2000,4000";

std::string orderOf(const std::vector<PlannedTrial>& plan) {
    return joined(plan, " ", [](const PlannedTrial& trial) {
        return std::to_string(trial.round) + ":" + std::to_string(trial.cell) + (trial.shortenedTo ? "s" : "");
    });
}

/// One round of 4 s for each cell, at 1,000 reads a second. Only the last cell's first second has `firstSecond` reads.
Result afterOneLongRound(std::int64_t firstSecond, Overrides overrides = {}) {
    overrides.insert(overrides.end(), {twoCaches, "run.duration=4s"});
    Result result = emptyResult(overrides);
    for (CellResult& cell : result.cells) {
        TrialRecord& trial = cell.trials.emplace_back(0, 2, cell.spec.duration);
        for (int second = 0; second < 4; ++second) {
            trial.add({1s, {{successes(second == 0 && cell.cell.baseline ? firstSecond : 1000)}, {successes(100)}}});
        }
        trial.status = Status::Completed;
    }
    return result;
}

/// Settles two cells as a run does, on a model machine whose trials scatter by 7%.
Comparison settledOnAModel(const Result& planned, double factor, std::uint64_t seed) {
    Random random(seed);
    Result result = planned;
    result.status = Status::Running;
    for (std::vector<PlannedTrial> plan{{0, 0}, {1, 0}}; !plan.empty();) {
        for (const PlannedTrial& trial : plan) {
            const double noise = 0.14 * (random.fraction() + random.fraction() + random.fraction() - 1.5);
            addRound(result.cells[trial.cell],
                     successes(std::llround(1e5 * (trial.cell == 1 ? factor : 1) * std::exp(noise))));
        }
        if (!roundsTowardsSettling(result).empty()) {
            result.countALook();
        }
        plan = roundsTowardsSettling(result);
    }
    result.conclude(Status::Completed);
    return compare(result, 0, 1, result.experiment.headlineMetric());
}

} // namespace

class SettlingTest : public QObject {
    Q_OBJECT

private slots:
    void onlyOpenComparisonsGetRoundsAndTheyAlternate() {
        const Result result = withRounds({twoCaches, "groups.writer.rate=0, 10, 100"}, {{1000, 1000, 1000},
                                                                                        {1000, 1000, 1000},
                                                                                        {1000, 1000, 1000},
                                                                                        {1005, 1000, 995},
                                                                                        {5000, 5100, 4900},
                                                                                        {700, 1000, 1500}});
        QCOMPARE(orderOf(roundsTowardsSettling(result)), "3:5 3:2 4:2 4:5"s);
        VERIFY_CONTAINS(answerOf(result)->evidence, "In 1 of the 3 comparisons, any gap is under 10%.");
    }

    void aGapShownToBeSmallIsTheAnswer() {
        const Result result = withRounds({twoCaches}, {{1000, 1000, 1000}, {1005, 1000, 995}});
        QVERIFY(roundsTowardsSettling(result).empty());
        QVERIFY(answerOf(result)->sentence.ends_with(": any gap is under 10%"));
    }

    void trialsAreShortenedOnlyWhereTheFirstSecondStandsForTheWhole() {
        QCOMPARE(orderOf(roundsTowardsSettling(afterOneLongRound(1000))), "1:1s 1:0s 2:0s 2:1s 3:1s 3:0s 4:0s 4:1s"s);
        QVERIFY(!roundsTowardsSettling(afterOneLongRound(1150)).at(0).shortenedTo);
        QVERIFY(!roundsTowardsSettling(afterOneLongRound(1000, {"groups.writer.start=2s"})).at(0).shortenedTo);
        Result ofLatency = afterOneLongRound(1000);
        ofLatency.experiment.compareMetric = metricNamed("readers.p99_ms");
        QVERIFY(!roundsTowardsSettling(ofLatency).at(0).shortenedTo);
    }

    void aFigureThatIsAlwaysZeroEndsTheRounds() {
        Result result = withRounds({twoCaches}, {{1, 2, 3, 4, 5}, {5, 4, 3, 2, 1}});
        result.experiment.compareMetric = metricNamed("readers.busy_errors");
        QVERIFY(roundsTowardsSettling(result).empty());
    }

    void settlingKeepsTheRiskOfAFalseAnswer() {
        constexpr int runs = 150;
        const Result planned = emptyResult({twoCaches});
        int calledDifferent = 0;
        int calledSmall = 0;
        for (int seed = 0; seed < runs; ++seed) {
            calledDifferent += settledOnAModel(planned, 1, seed).differs() ? 1 : 0;
            calledSmall += isShownToBeSmall(settledOnAModel(planned, 1.1, seed)) ? 1 : 0;
        }
        qInfo("of %d: %d twins called different, %d gaps of 10%% called smaller", runs, calledDifferent, calledSmall);
        QVERIFY(calledDifferent <= runs / 20);
        QVERIFY(calledSmall <= runs / 20);
    }
};

const RegisterSuite<SettlingTest> settlingTest;

} // namespace pragmascope::test

#include "settling_test.moc"
