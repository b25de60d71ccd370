#include "core/result_files/result_json.h"
#include "core/result_files/result_reader.h"
#include "core/support/lists.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"
#include "ui/figures/figure.h"
#include "ui/timeline/strips.h"
#include "ui/view/cell_table.h"
#include "ui/view/chart_tabs.h"

#include <QRegularExpression>

namespace pragmascope::test {
namespace {

constexpr auto bothModes = "pragmas.journal_mode=wal,delete";

// Returns every text that a figure draws, a line each.
std::string textsIn(const Result& result, const Figure& figure = {Figure::Stack{}}) {
    static const QRegularExpression text("<text[^>]*>([^<]*)</text>");
    std::string texts;
    for (const QRegularExpressionMatch& match : text.globalMatch(QString::fromUtf8(renderSvg(result, figure)))) {
        texts += match.captured(1).toStdString() + '\n';
    }
    return texts;
}

bool draws(const Result& result, std::string_view text) {
    return textsIn(result).find(text) != std::string::npos;
}

Result manyCases() {
    std::vector<std::vector<std::int64_t>> reads;
    reads.reserve(limits::cells);
    for (std::int64_t cell = 0; cell < limits::cells; ++cell) {
        reads.push_back({1000 + cell});
    }
    const std::string sixteen = "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16";
    return withRounds({"groups.readers.threads=" + sixteen, "groups.writer.batch=" + sixteen}, reads);
}

} // namespace

class OverlayTest : public QObject {
    Q_OBJECT

private slots:
    void comparedValuesShareAColumnForEachOtherValue() {
        const Result result = withRounds({bothModes, "groups.writer.rate=0,100"}, {{7050}, {2950}, {5970}, {49}});
        const Timeline timeline(result, 0);
        QCOMPARE(mapped(timeline.columns(), &OverlayColumn::heading),
                 (std::vector<QString>{"No writer", "100 writes/s"}));
        QCOMPARE(mapped(timeline.bandsAt(0.5), &Band::cell), (std::vector<std::size_t>{0, 2}));
        QCOMPARE(mapped(timeline.bandsAt(timeline.columns()[1].time.from), &Band::cell),
                 (std::vector<std::size_t>{1, 3}));
        for (const char* label : {"WAL 7,050\n", "DELETE 5,970\n", "WAL 2,950\n", "DELETE 49\n"}) {
            VERIFY_CONTAINS(textsIn(result), label);
        }
    }

    void aResultThatComparesNothingIsDrawnInTurn() { QVERIFY(!Timeline(withRounds({}, {{5}}), 0).overlaid()); }

    void severalRoundsGiveTheirMedianAndTheirRange() {
        const Result result = withRounds({bothModes}, {{100, 400, 200}, {10, 20, 30}});
        const Timeline timeline(result, 0);
        const Traces traces = tracesOf(timeline, Strip::Throughput, timeline.extent());
        // Each round's reads all fall in its second half second.
        QCOMPARE(traces.at({Stroke::Line, 0}).at(1), QPointF(0.75, 400));
        QCOMPARE(traces.at({Stroke::Lowest, 0}).at(1), QPointF(0.75, 200));
        QCOMPARE(traces.at({Stroke::Highest, 0}).at(1), QPointF(0.75, 800));
        VERIFY_CONTAINS(textsIn(result), "median of the rounds");
    }

    void aStripOfZerosFoldsOnceTheRunIsOver() {
        Result result = withRounds({bothModes}, {{100}, {10}});
        VERIFY_CONTAINS(textsIn(result), "SQLITE_BUSY: no waits and no errors in any case");
        QVERIFY(!draws(result, "waits per second"));
        result.status = Status::Running;
        QVERIFY(draws(result, "SQLITE_BUSY waits per second"));
    }

    void theRingIsExplainedOnlyWhereThereIsOne() {
        Result result = withRounds({bothModes}, {{100}, {10}});
        QVERIFY(!draws(result, "○"));
        result.cells[1].trials[0].points[0].groups[0].stalledFor = 400ms;
        VERIFY_CONTAINS(textsIn(result), "○ no read finished");
    }

    void everyChoiceReachesTheFigureAndSurvivesTheFile() {
        Result result = withRounds({bothModes}, {{7000}, {50}});
        result.experiment.published = {{"An article", {}, {{metricNamed("readers.ops_per_s"), 9000}}}};
        QVERIFY(draws(result, "7,000 against 50") && draws(result, "busy_timeout=5000") &&
                !draws(result, "An article"));

        result.charts = {.strips = {Strip::Latency, Strip::Throughput},
                         .focus = Strip::Throughput,
                         .hiddenSeries = {1},
                         .notes = {{.text = "<b>Here</b>", .at = 700ms, .height = 0.5}, {.text = "Hidden", .cell = 1}},
                         .title = "My title",
                         .subtitle = false,
                         .published = true,
                         .footer = false};
        const Result read = readResult(resultJson(result), "the file");
        QVERIFY(read.charts == result.charts);
        for (const char* shown :
             {"My title", "Reads per second", "WAL 7,000", "&lt;b&gt;Here", "dotted: published", "An article"}) {
            VERIFY_CONTAINS(textsIn(read), shown);
        }
        for (const char* hidden : {"Read p99", "DELETE", "Hidden", "against", "busy_timeout"}) {
            QVERIFY2(!draws(read, hidden), hidden);
        }
        QVERIFY(textsIn(read, {Figure::Cells{CellChart::Bars, metricNamed("readers.ops_per_s")}}).find("DELETE") ==
                std::string::npos);
    }

    void choicesThatNoChartCouldFollowAreRefused() {
        const auto refusalWith = [](const ChartChoices& charts) {
            Result result = withRounds({bothModes}, {{7000}, {50}});
            result.charts = charts;
            return refusalOf([&] { readResult(resultJson(result), "the file"); });
        };
        VERIFY_CONTAINS(refusalWith({.hiddenSeries = {0, 1}}), "hides every case");
        VERIFY_CONTAINS(refusalWith({.strips = {Strip::Busy, Strip::Busy}}), "strips");
        VERIFY_CONTAINS(refusalWith({.notes = {{.cell = 2}}}), "cell");
        VERIFY_CONTAINS(refusalWith({.notes = {{.group = 2}}}), "group");
    }

    void tooManyCasesKeepTheirExtremesAndNameABetterChart() {
        const Result result = manyCases();
        QVERIFY(!canBeOverlaid(result));
        VERIFY_CONTAINS(textsIn(result), "256 cases are too many to read here. The heat map shows every case.");
        for (const CellChart kind : {CellChart::Bars, CellChart::Ratios}) {
            const std::string texts = textsIn(result, {Figure::Cells{kind, metricNamed("readers.ops_per_s")}});
            VERIFY_CONTAINS(texts, " rows fit. The heat map shows every case.");
            VERIFY_CONTAINS(texts, kind == CellChart::Bars ? "16 readers · batch 16\n" : "16 readers · batch 1\n");
            QVERIFY(std::ranges::count(texts, '\n') < 120);
        }
    }

    void noTwoTabsShareAName() {
        for (const char* group : {"readers", "cache", "WAL", "errors", "cases", "Writer"}) {
            const Result plan = Result::planned(readExperiment(
                "dataset.name = 'chirp'\npragmas.journal_mode = 'wal'\ngroups.wrote = { do = 'post', threads = 2 }\ngroups."s +
                    group + ".do = 'point'",
                "tabs"));
            QStringList titles = CellTable::tabTitles();
            for (const ChartTab& tab : chartTabsOf(plan)) {
                QVERIFY2(!titles.contains(tab.text, Qt::CaseInsensitive), group);
                titles << tab.text;
            }
        }
    }
};

const RegisterSuite<OverlayTest> overlayTest;

} // namespace pragmascope::test

#include "overlay_test.moc"
