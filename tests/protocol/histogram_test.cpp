#include "core/protocol/histogram.h"
#include "core/support/random.h"
#include "tests/support/checks.h"

#include <algorithm>
#include <cmath>

namespace pragmascope::test {
namespace {

// Spread evenly over the orders of magnitude from 100 ns to an hour.
std::vector<Duration> randomDurations(Random& random, std::int64_t count) {
    std::vector<Duration> durations(count);
    for (Duration& duration : durations) {
        duration = fromSeconds(1e-7 * std::pow(3.6e10, static_cast<double>(random.between(0, 1000000)) / 1e6));
    }
    return durations;
}

Histogram histogramOf(const std::vector<Duration>& durations) {
    Histogram histogram;
    for (const Duration duration : durations) {
        histogram.record(duration);
    }
    return histogram;
}

bool withinOnePercent(Duration estimate, Duration truth) {
    return std::chrono::abs(estimate - truth) * 100 < truth;
}

} // namespace

class HistogramTest : public QObject {
    Q_OBJECT

private slots:
    void emptyHasNoPercentiles() {
        QCOMPARE(Histogram().count(), 0);
        QVERIFY(!Histogram().percentile(0.5));
        QVERIFY(!Histogram().max());
    }

    void errorIsUnderOnePercent() {
        for (Duration duration = 100ns; duration <= 1h; duration += duration / 500 + 1ns) {
            // The longer one keeps the exact maximum from answering.
            QVERIFY2(withinOnePercent(*histogramOf({duration, 2h}).percentile(0.5), duration),
                     std::to_string(duration.count()).c_str());
        }
    }

    void percentilesMatchASortedVector() {
        Random random(2);
        for (const std::int64_t count : {1, 2, 7, 100, 1000}) {
            std::vector<Duration> durations = randomDurations(random, count);
            const Histogram histogram = histogramOf(durations);
            std::ranges::sort(durations);
            for (int percent = 1; percent <= 100; ++percent) {
                const std::int64_t rank = (count * percent + 99) / 100;
                QVERIFY(withinOnePercent(*histogram.percentile(percent / 100.0), durations[rank - 1]));
            }
            QCOMPARE(histogram.count(), count);
            QCOMPARE(histogram.max(), durations.back());
        }
    }

    void mergingEqualsRecordingTheUnion() {
        Random random(3);
        for (int i = 0; i < 20; ++i) {
            std::vector<Duration> ours = randomDurations(random, random.between(0, 100));
            const std::vector<Duration> theirs = randomDurations(random, random.between(0, 100));
            Histogram merged = histogramOf(ours);
            merged += histogramOf(theirs);
            ours.insert(ours.begin(), theirs.begin(), theirs.end());
            QCOMPARE(merged, histogramOf(ours));
        }
    }

    void extremesLandInTheOuterBuckets() {
        QCOMPARE(Histogram::bucketOf(-1s), 0);
        QCOMPARE(Histogram::bucketOf(Duration::max()), Histogram::bucketCount - 1);
    }
};

const RegisterSuite<HistogramTest> histogramTest;

} // namespace pragmascope::test

#include "histogram_test.moc"
