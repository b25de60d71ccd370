#include "core/protocol/trial_spec.h"
#include "core/runner/steady_state.h"
#include "core/support/random.h"
#include "tests/support/checks.h"

#include <cmath>
#include <functional>

namespace pragmascope::test {
namespace {

/// Returns the seconds until a level group and one with this rate at each time are steady together.
double secondsUntilSteady(const std::function<double(double)>& rate) {
    SteadyStateDetector detector;
    Duration elapsed{};
    while (!detector.isSteady() && elapsed < longestAutomaticWarmup) {
        elapsed += sampleInterval;
        detector.add(sampleInterval, {200, std::llround(rate(toSeconds(elapsed)) * toSeconds(sampleInterval))});
    }
    return toSeconds(elapsed);
}

} // namespace

class SteadyStateTest : public QObject {
    Q_OBJECT

private slots:
    void levelIdleAndStarvedGroupsTakeTheShortestWarmup() {
        QCOMPARE(secondsUntilSteady([](double) { return 5000; }), 2.0);
        QCOMPARE(secondsUntilSteady([](double) { return 0; }), 2.0);
        QCOMPARE(secondsUntilSteady([](double seconds) { return 10 * seconds; }), 2.0);
    }

    void aClimbIsWaitedOut() {
        const double waited = secondsUntilSteady([](double seconds) { return 290 + 450 * std::min(seconds, 5.0); });
        QVERIFY(waited > 5 && waited <= 10);
    }

    void aRateThatNeverLevelsIsNeverSteady() {
        QCOMPARE(secondsUntilSteady([](double seconds) { return 1000 * seconds; }), 30.0);
    }

    void scatterAloneDoesNotHoldTheWarmupUp() {
        for (int seed = 0; seed < 100; ++seed) {
            Random random(seed);
            QVERIFY(secondsUntilSteady([&](double) { return 500 + 1000 * random.fraction(); }) < 20);
        }
    }
};

const RegisterSuite<SteadyStateTest> steadyStateTest;

} // namespace pragmascope::test

#include "steady_state_test.moc"
