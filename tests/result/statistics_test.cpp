#include "core/result/statistics.h"
#include "core/support/random.h"
#include "tests/support/checks.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pragmascope::test {
namespace {

using Rounds = std::vector<double>;

constexpr Grain events{.counted = true};

std::string verdictOn(const Rounds& subject, const Rounds& baseline, Grain grain = {}) {
    return std::string(idOf(pairedRatio(subject, baseline, grain, riskOfLook(1)).verdict));
}

bool near(double one, double other) {
    return std::abs(one - other) <= 1e-3 * std::abs(other);
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

private slots:
    void quantilesAreThoseOfTheTables() {
        QVERIFY(near(studentQuantile(2, 0.05), 4.303) && near(studentQuantile(9, 0.01), 3.250));
    }

    // Ratios of 1, 2 and 4: their logarithms have ln 2 for both mean and standard deviation.
    void thePairedIntervalIsStudentsOnLogarithms() {
        const RatioEstimate estimate = pairedRatio(Rounds{10, 40, 120}, Rounds{10, 20, 30}, {}, 0.05);
        const double margin = std::pow(2, 4.30265 / std::numbers::sqrt3);
        QVERIFY(near(*estimate.ratio, 2));
        QVERIFY(near(estimate.interval->low, 2 / margin) && near(estimate.interval->high, 2 * margin));
        QCOMPARE(estimate.verdict, Verdict::NoDetectableDifference);
    }

    void pairingSeesThroughDriftThatHidesAnUnpairedGap() {
        const Rounds baseline{100, 200, 400, 800, 1600};
        const Rounds subject{120, 241, 479, 962, 1915};
        QCOMPARE(verdictOn(subject, baseline), "higher"s);
        QCOMPARE(unpairedRatio(subject, baseline, {}, riskOfLook(1)).verdict, Verdict::NoDetectableDifference);
    }

    void twoRoundsGiveARatioAndNoVerdict() {
        const RatioEstimate estimate = pairedRatio(Rounds{1000, 1000}, Rounds{1, 1}, {}, 0.05);
        QVERIFY(near(*estimate.ratio, 1000) && !estimate.interval);
        QCOMPARE(estimate.verdict, Verdict::TooFewRounds);
        QCOMPARE(unpairedRatio(Rounds{9, 9, 9, 9}, Rounds{1}, {}, 0.05).verdict, Verdict::TooFewRounds);
    }

    void thousandsAgainstNoneIsAVerdictWithNoRatio() {
        const RatioEstimate estimate = pairedRatio(Rounds{0, 0, 0}, Rounds{3000, 4100, 2500}, events, riskOfLook(1));
        QCOMPARE(estimate.verdict, Verdict::Lower);
        QVERIFY(!estimate.ratio && !estimate.interval);
        QCOMPARE(verdictOn({3000, 4100, 2500}, {0, 1, 0}, events), "higher"s);
    }

    void aFewEventsProveNothingHoweverRegular() {
        QCOMPARE(verdictOn({0, 0, 0}, {0, 0, 0}, events), "no-detectable-difference"s);
        QCOMPARE(verdictOn({1, 1, 1}, {0, 0, 0}, events), "no-detectable-difference"s);
        QCOMPARE(verdictOn({2, 2, 2}, {1, 1, 1}, events), "no-detectable-difference"s);
    }

    void neighbouringBucketsAreNoDifference() {
        QCOMPARE(verdictOn({1.008, 1.008, 1.008}, {1, 1, 1}), "no-detectable-difference"s);
    }

    void allLooksTogetherRiskFivePercent() {
        double total = 0;
        for (int look = 1; look <= 100; ++look) {
            total += riskOfLook(look);
        }
        QVERIFY(total > 0.049 && total <= 0.05);
    }

    void swappingTheSidesMirrorsAnyEstimate() {
        Random random(11);
        for (int attempt = 0; attempt < 500; ++attempt) {
            const auto rounds = static_cast<std::size_t>(random.between(1, 8));
            const auto draw = [&] {
                const std::int64_t least = random.between(0, 3) * 40;
                Rounds figures(rounds);
                std::ranges::generate(figures, [&] { return static_cast<double>(random.between(least, least + 9)); });
                return figures;
            };
            const Rounds one = draw();
            const Rounds other = draw();
            for (const auto estimate : {pairedRatio, unpairedRatio}) {
                const RatioEstimate forth = estimate(one, other, {.counted = attempt % 2 == 0}, 0.05);
                const RatioEstimate back = estimate(other, one, {.counted = attempt % 2 == 0}, 0.05);
                QCOMPARE(forth.verdict == Verdict::Higher, back.verdict == Verdict::Lower);
                QVERIFY(near(forth.ratio.value_or(1) * back.ratio.value_or(1), 1));
                if (forth.interval) {
                    QVERIFY(near(forth.interval->low * back.interval->high, 1));
                    QCOMPARE(forth.differs(), forth.interval->low > 1 || forth.interval->high < 1);
                }
            }
        }
    }
};

const RegisterSuite<StatisticsTest> statisticsTest;

} // namespace pragmascope::test

#include "statistics_test.moc"
