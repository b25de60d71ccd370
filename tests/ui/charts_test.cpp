#include "core/experiment_files/presets.h"
#include "core/support/random.h"
#include "tests/support/checks.h"
#include "tests/support/experiments.h"
#include "ui/figures/figure.h"
#include "ui/theme/theme.h"
#include "ui/timeline/band_heading.h"
#include "ui/timeline/strips.h"

#include <cmath>

namespace pragmascope::test {
namespace {

// As WCAG 2 defines it.
double contrastOf(const QColor& a, const QColor& b) {
    const auto luminance = [](const QColor& color) {
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF()) + 0.05;
    };
    return std::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

Sample readersSample(std::optional<Duration> finishedIn, Duration oldestInFlight = {}) {
    Sample sample{200ms, {{.oldestInFlight = oldestInFlight}, {}}};
    if (finishedIn) {
        sample.groups[0].tally.successes = 1;
        sample.groups[0].tally.latency.record(*finishedIn);
    }
    return sample;
}

} // namespace

class ChartsTest : public QObject {
    Q_OBJECT

private slots:
    void aStalledTickIsARingAndNeverAZero() {
        Result result = Result::planned(smallExperiment({"run.duration=600ms"}));
        TrialRecord& trial = result.cells[0].trials.emplace_back(0, 2, 600ms);
        trial.add(readersSample(std::nullopt, 150ms));
        trial.add(readersSample(300ms));
        trial.add(readersSample(std::nullopt));

        const Timeline timeline(result, 0);
        const Traces traces = tracesOf(timeline, Strip::Latency, timeline.extent());
        QCOMPARE(traces.at({Stroke::Ring, 0}), (std::vector<QPointF>{{0.1, 0.15}}));
        QCOMPARE(traces.at({Stroke::Dot, 0}), (std::vector<QPointF>{{0.3, 0.3}}));
        QVERIFY(std::isnan(traces.at({Stroke::Line, 0}).at(0).y()) &&
                std::isnan(traces.at({Stroke::Line, 0}).at(2).y()));
        QCOMPARE(readoutOf(timeline.bands().front(), Strip::Latency, 0.1), "none finished, longest wait 150 ms");
        QCOMPARE(readoutOf(timeline.bands().front(), Strip::Throughput, 0.3), "5/s");
    }

    void aGroupAtRestIsAGapAndNotAZero() {
        Result result = Result::planned(smallExperiment({"run.duration=400ms"}));
        TrialRecord& trial = result.cells[0].trials.emplace_back(0, 2, 400ms);
        trial.add({200ms, {{.resting = 200ms}, {}}});
        trial.add(readersSample(std::nullopt));
        const Timeline timeline(result, 0);
        const auto line = tracesOf(timeline, Strip::Throughput, timeline.extent()).at({Stroke::Line, 0});
        QVERIFY(std::isnan(line.at(0).y()));
        QCOMPARE(line.at(1).y(), 0.0);
        QCOMPARE(readoutOf(timeline.bands().front(), Strip::Throughput, 0.1), "not at work");
    }

    void twentyBandsShareLabelsOrAreNumbered() {
        Result grid =
            Result::planned(smallExperiment({"pragmas.journal_mode=wal,delete", "pragmas.synchronous=normal,full",
                                             "groups.readers.threads=1, 2, 4, 8, 16"}));
        grid.charts.layout = ChartLayout::InTurn;
        const BandHeading shared = headingOf(Timeline(grid, 0), Timeline(grid, 0).extent(), 780);
        QStringList labels;
        for (const BandHeading::Label& label : shared.labels) {
            labels.push_back(label.lines.join(' '));
        }
        QCOMPARE(labels.join('|'),
                 QString("1|2|4|8|16|").repeated(4) + QString("sync NORMAL|sync FULL|").repeated(2) + "WAL|DELETE");
        QCOMPARE(shared.rowTitles.at(2), "threads");

        Experiment named = smallExperiment();
        Values names;
        for (char letter = 'a'; letter < 'a' + 20; ++letter) {
            names.emplace_back(named.variants.emplace_back(Variant{"Unabbreviated"s + letter}).name);
        }
        named.axes = {{Key::variant(), names}};
        const Result list = Result::planned(named);
        const BandHeading numbered = headingOf(Timeline(list, 0), Timeline(list, 0).extent(), 780);
        QVERIFY(numbered.numbered);
        QCOMPARE(numbered.labels.at(19).lines, QStringList{"20"});
        VERIFY_CONTAINS(renderSvg(list, {Figure::Stack{}}).toStdString(), "Unabbreviateda; 2:");
        const QByteArray bars = renderSvg(list, {Figure::Cells{CellChart::Bars, named.headlineMetric()}});
        QCOMPARE(bars.count("Unabbreviated"), 20);
    }

    void publishedFiguresEndWithALiveChange() {
        const Experiment experiment = allPresets().front().read();
        Settings settings = cellsOf(experiment).at(1).settings;
        QCOMPARE(publishedFigure(experiment, settings, experiment.headlineMetric())->value, 2792.0);
        settings.set(keyNamed("pragmas.mmap_size"), std::int64_t{0});
        QVERIFY(!publishedFigure(experiment, settings, experiment.headlineMetric()));
    }

    void scalesCoverTheirValuesWithinTheirSteps() {
        Random random(7);
        for (int attempt = 0; attempt < 2000; ++attempt) {
            const double largest = std::pow(10, static_cast<double>(random.between(-5000, 4000)) / 1000);
            const int steps = static_cast<int>(random.between(1, 6));
            const Scale linear = linearScale(largest, steps, Measure::PerSecond);
            QVERIFY(linear.low == 0 && linear.high >= largest * (1 - 1e-6) && std::ssize(linear.ticks) <= steps + 1);
            const Scale latency = latencyScale(largest / 30, largest, steps);
            QVERIFY(latency.low <= largest / 30 && latency.high >= largest * (1 - 1e-6) &&
                    std::ssize(latency.ticks) <= steps + 1);
            const Scale narrow = latencyScale(largest / 2, largest, steps);
            QVERIFY(narrow.low <= largest / 2 && narrow.high >= largest * (1 - 1e-6) && narrow.high < 11 * narrow.low &&
                    std::ssize(narrow.ticks) <= steps + 1);
            QVERIFY(!timeScale({0, largest}, steps).ticks.empty());
        }
        QCOMPARE(clockText(12.5), "12.5 s");
        QCOMPARE(clockText(185), "3:05");
    }

    void textIsReadableOnEverySurface() {
        for (const Theme& theme : {Theme::light(), Theme::dark()}) {
            std::vector<QColor> inks{theme.text, theme.secondaryText, theme.mutedText, theme.accent, theme.danger};
            inks.insert(inks.end(), theme.seriesColors.begin(), theme.seriesColors.end());
            for (const QColor& ink : inks) {
                for (const QColor& paper : {theme.background, theme.surface, theme.selection}) {
                    QVERIFY2(contrastOf(ink, paper) >= 4.5, qPrintable(ink.name() + " on " + paper.name()));
                }
            }
            QVERIFY(contrastOf(theme.onWarningTint, theme.warningTint) >= 4.5 &&
                    contrastOf(theme.success, theme.successTint) >= 4.5);
            QVERIFY(contrastOf(theme.onAccent, theme.accent) >= 4.5 &&
                    contrastOf(theme.accent, theme.accentTint) >= 4.5);
        }
    }
};

const RegisterSuite<ChartsTest> chartsTest;

} // namespace pragmascope::test

#include "charts_test.moc"
