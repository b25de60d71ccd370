#include "core/experiment_files/experiment_reader.h"
#include "tests/result/made_up_results.h"
#include "tests/support/checks.h"
#include "ui/figures/figure.h"
#include "ui/report/report.h"

#include <QTextDocument>
#include <QXmlStreamReader>

#include <cmath>

namespace pragmascope::test {
namespace {

Result grid() {
    return withRounds({"pragmas.journal_mode=wal,delete", "groups.readers.threads=1,2,4"},
                      {{100, 101, 99}, {200, 202, 198}, {400, 404, 396}, {50, 51, 49}, {0, 0, 0}, {25, 25, 25}});
}

QString rendered(Result result, ReportFormat format, const std::string& title = {}) {
    result.charts.title = title;
    return QString::fromUtf8(renderReport(reportOf(result, format), format));
}

Drawing drawn(const Result& result, CellChart chart) {
    return drawingOf(result, chart, metricsOf(result, chart).at(0));
}

/// Empty unless it is well-formed XML.
QString wordsIn(const QByteArray& svg) {
    QString words;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd()) {
        words += reader.readNext() == QXmlStreamReader::Characters ? reader.text().toString() : "";
    }
    return reader.hasError() ? "" : words;
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private slots:
    void chartsHoldTheFigures() {
        Result result = grid();
        const Drawing bars = drawn(result, CellChart::Bars);
        QCOMPARE(bars.bars.at(2).length, 400.0);
        QVERIFY(bars.whiskers.at(2).from.x() < 396 && bars.whiskers.at(2).to.x() > 404);
        QCOMPARE(drawn(result, CellChart::Sweep).lines.at(0).points,
                 (std::vector<QPointF>{{1, 100}, {2, 200}, {4, 400}}));
        QCOMPARE(drawn(result, CellChart::Ratios).notes.at(1).text, "no ratio · lower");
        const Drawing map = drawn(result, CellChart::HeatMap);
        QCOMPARE(map.tiles.size(), 6U);
        QCOMPARE(map.tiles.at(2).heat, 0.5);

        result.experiment.published.push_back({.source = "An article", .figures = {{metricNamed("readers.ops"), 30}}});
        QCOMPARE(drawn(result, CellChart::Published).dots.at(0).at.x(), 1.0);
    }

    void aDistributionEndsWhereItsOperationsRunOut() {
        const Drawing drawing =
            drawn(withRounds({"groups.readers.threads=1,2"}, {{100}, {50'000}}), CellChart::Distribution);
        QCOMPARE(drawing.x.ticks.at(drawing.lines.at(0).points.back().x()), "p99");
        QCOMPARE(drawing.x.ticks.at(drawing.lines.at(1).points.back().x()), "p99.99");
    }

    void theHtmlHasEveryPartAndNeedsNothingElse() {
        const std::string html = rendered(grid(), ReportFormat::Html).toStdString();
        for (const char* part :
             {"<svg", "Verdicts", "Before you quote this", "Machine", "Effective pragmas", "pragmascope run "}) {
            VERIFY_CONTAINS(html, part);
        }
        for (const char* outside : {"<script", "<img", "<image", "<link", "href=", "src=", "@import"}) {
            QVERIFY2(html.find(outside) == std::string::npos, outside);
        }
    }

    void thePdfIsVectorsOnSeveralPages() {
        const QByteArray pdf = renderReport(reportOf(grid(), ReportFormat::Pdf), ReportFormat::Pdf);
        QVERIFY(pdf.startsWith("%PDF-") && pdf.count("/Type /Page\n") > 1);
        QCOMPARE(pdf.count("/Subtype /Image"), 0);
    }

    void theExperimentInAReportIsTheOneThatRan() {
        const Result result = grid();
        const QString toml = rendered(result, ReportFormat::Markdown).section("```toml\n", 1).section("```", 0, 0);
        const Result again = Result::planned(readExperiment(toml.toStdString(), "the report"));
        QVERIFY(std::ranges::equal(again.cells, result.cells, {}, &CellResult::spec, &CellResult::spec));
    }

    void anyTitleStaysText() {
        for (const std::string title : {"<b>x</b>", "=1+1", "*a* _b_ [c](d) `e` | #f &amp;", "1. %1 %2", "]]> ```"}) {
            const QString text = QString::fromStdString(title);
            Result result = grid();
            result.experiment.title = result.cells[0].cell.label = title;
            QTextDocument markdown;
            markdown.setMarkdown(rendered(result, ReportFormat::Markdown));
            QCOMPARE(markdown.toPlainText().section('\n', 0, 0), text);
            const QString html = rendered(result, ReportFormat::Html);
            QVERIFY(html.contains("<h1>" + text.toHtmlEscaped() + "</h1>") && !html.contains("<b>"));
            for (const CellChart chart : {CellChart::Bars, CellChart::Distribution}) {
                const Figure figure{Figure::Cells{chart, metricsOf(result, chart).at(0)}};
                QVERIFY2(wordsIn(renderSvg(result, figure)).count(text) >= 2, title.c_str());
            }
        }
    }

    void aResultWithNoFiguresStillHasAReport() {
        Result result = emptyResult({"pragmas.journal_mode=wal,delete", "groups.readers.threads=1,2,4"});
        result.error = "the disk is full";
        for (const ReportFormat format : {ReportFormat::Html, ReportFormat::Markdown}) {
            VERIFY_CONTAINS(rendered(result, format).toStdString(), "The disk is full");
        }
    }
};

const RegisterSuite<ReportTest> reportTest;

} // namespace pragmascope::test

#include "report_test.moc"
