#include "ui/report/report.h"

#include "core/experiment_files/experiment_writer.h"
#include "core/findings/leading_findings.h"
#include "core/result_files/redaction.h"
#include "core/summaries/answer.h"
#include "core/summaries/captions.h"
#include "core/summaries/detail_tables.h"
#include "core/summaries/engine_tables.h"
#include "core/summaries/probe_summaries.h"
#include "core/summaries/statement_tables.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"
#include "ui/cell_charts/drawings.h"
#include "ui/figures/cause_views.h"
#include "ui/lanes/lanes_picture.h"
#include "ui/report/report_charts.h"
#include "ui/report/writers.h"
#include "ui/statements/statement_pictures.h"
#include "ui/timeline/cause_strips.h"
#include "ui/timeline/strips.h"
#include "ui/widgets/controls.h"

#include <QFileInfo>

#include <algorithm>

namespace pragmascope {
namespace {

using Role = Report::Text::Role;

class Composer {
public:
    Composer(const Result& result, ReportFormat format) : result_(result), format_(format) {}

    Report compose() {
        report_.title = result_.charts.title.empty() ? result_.title() : result_.charts.title;
        addAnswer();
        if (result_.watch()) {
            addWatch();
            return std::move(report_);
        }
        addCharts();
        addTables();
        addFindings();
        addCauses();
        addConditions();
        addExperiment();
        return std::move(report_);
    }

private:
    void add(Role role, const std::string& text) {
        if (!text.empty()) {
            report_.blocks.emplace_back(Report::Text{role, text});
        }
    }

    void add(Role role, const std::string& heading, SummaryTable table) {
        if (!table.rows.empty()) {
            add(role, heading);
            report_.blocks.emplace_back(std::move(table));
        }
    }

    void addAnswer() {
        add(Role::Title, report_.title);
        add(Role::Body, result_.experiment.isTitledForItsComparison() ? result_.experiment.question : "");
        const std::optional<Answer> answer = answerOf(result_);
        add(Role::Answer, answer ? answer->withBadge() : "");
        std::string remarks = result_.mode == Mode::Live && !result_.watch()
                                  ? "The settings were changed by hand during this run. Each stretch began where the "
                                    "last left off, so the stretches are no fair comparison."
                                  : "";
        for (const std::string& remark : answer ? answer->remarks() : std::vector<std::string>()) {
            remarks += (remarks.empty() ? "" : " ") + remark;
        }
        add(Role::Body, remarks);
        add(Role::Aside, describeConditions(result_) + " · " + formatLocalTime(result_.startedAt));
        add(Role::Body, result_.note);
        for (const std::string& problem : result_.problems()) {
            add(Role::Body, capitalised(problem));
        }
    }

    void addChart(const std::string& title, Figure::Chart chart, int height) {
        const Figure figure{.chart = std::move(chart), .size = {chartWidth, height}, .bare = true};
        const auto draw = format_ == ReportFormat::Pdf ? renderPicture : renderSvg;
        report_.blocks.emplace_back(Report::Chart{title, draw(result_, figure), figure.size});
    }

    void addChart(CellChart kind) {
        const std::vector<Metric> metrics = metricsOf(result_, kind);
        const Drawing drawing = metrics.empty() ? Drawing() : drawingOf(result_, kind, metrics.front());
        if (drawing.rows > 0 || !drawing.dots.empty()) {
            addChart(drawing.title.toStdString(), Figure::Cells{kind, metrics.front()}, heightFor(drawing));
        }
    }

    void addTimeline(const std::vector<Strip>& strips = {}) {
        if (Timeline(result_, 0).hasSamples()) {
            addChart("Over time", Figure::Stack{strips, chartedGroupOf(result_)},
                     120 + 125 * static_cast<int>(shownStripsOf(result_, strips).size()));
        }
    }

    void addWatch() {
        if (format_ != ReportFormat::Markdown) {
            // The WAL's size follows among the views of the causes.
            addTimeline({Strip::Throughput, Strip::Latency});
        }
        add(Role::Heading, "Processes", summaryTableOf(result_, PublishedColumns::Headline));
        addFindings();
        if (format_ != ReportFormat::Markdown) {
            addCauseViews();
        }
        add(Role::Heading, "Machine and method");
        add(Role::Body, describeMachine(result_));
        add(Role::Body, replaceAll(result_.experiment.about, "\n\n", " "));
    }

    void addCharts() {
        if (format_ == ReportFormat::Markdown) {
            const Drawing bars = drawingOf(result_, CellChart::Bars, result_.experiment.headlineMetric());
            report_.blocks.emplace_back(textChartOf(bars));
            return;
        }
        addTimeline();
        addChart(CellChart::Bars);
        if (!verdictsTableOf(result_).rows.empty()) {
            addChart(CellChart::Ratios);
        }
        if (!lossesTableOf(result_).rows.empty()) {
            addChart(CellChart::Rounds);
        }
        addChart(metricsOf(result_, CellChart::Sweep).empty() ? CellChart::HeatMap : CellChart::Sweep);
        addChart(CellChart::Distribution);
        addChart(CellChart::Published);
    }

    void addTables() {
        const SummaryTable cells = summaryTableOf(result_, PublishedColumns::Headline);
        add(Role::Heading, "Figures", cells);
        for (const std::string& source : summaryTableOf(result_, PublishedColumns::All).sources) {
            add(Role::Aside, "Published: " + source);
        }
        add(Role::Subheading, "Verdicts", verdictsTableOf(result_));
        add(Role::Subheading, "Each operation", operationsTableOf(result_));
        add(Role::Subheading, "Errors", errorsTableOf(result_));
        add(Role::Subheading, "Commits of each thread", workersTableOf(result_));
        add(Role::Subheading, "Each crash", lossesTableOf(result_));
        if (comparesEngines(result_)) {
            add(Role::Subheading, "Plans", plansTableOf(result_));
            add(Role::Aside, describeAgreement(result_));
        }
    }

    void addFindings() {
        const std::vector<LeadingFinding> findings = leadingFindingsOf(result_);
        std::optional<bool> amongCauses;
        for (const auto& [finding, where, cell] : findings) {
            if (isCause(finding.kind) != std::exchange(amongCauses, isCause(finding.kind))) {
                add(Role::Heading, isCause(finding.kind) ? "Why" : "Before you quote this");
            }
            add(Role::Subheading, finding.title);
            add(Role::Body, finding.evidence);
            const std::string next = finding.nextStep ? finding.nextStep->text + "." : "";
            add(Role::Aside, joined(std::array{where.empty() ? "" : where + ".", next}, " "));
        }
    }

    void addCauses() {
        const SummaryTable time = timeTableOf(result_);
        if (time.rows.empty()) {
            return;
        }
        add(Role::Heading, "Inside SQLite");
        if (format_ != ReportFormat::Markdown) {
            addCauseViews();
        }
        add(Role::Subheading, "Statements", statementsTableOf(result_, 8));
        addLargestStatements();
        add(Role::Subheading, "Who blocked whom", blockingTableOf(result_, 5));
        add(Role::Subheading, "Where the time went", time);
        add(Role::Subheading, "Cache and map, for each operation", cacheTableOf(result_));
        add(Role::Subheading, "Files and locks", filesTableOf(result_));
    }

    // The statements are shown for the case that has the first cause.
    std::optional<std::size_t> cellToExplain() const {
        const std::vector<LeadingFinding> findings = leadingFindingsOf(result_);
        return findings.empty() ? std::nullopt : std::optional(findings.front().cell);
    }

    void addLargestStatements() {
        if (const CellResult* cell = cellWithStatements(result_, cellToExplain())) {
            std::vector<StatementRow> rows = statementRowsOf(*cell, StatementOrder::ByHarm);
            rows.resize(std::min<std::size_t>(rows.size(), 3));
            const StatementNames names(*cell);
            add(Role::Aside, "The statements that weighed most" +
                                 (result_.cells.size() > 1 ? " in the case “" + cell->cell.label + "”:" : ":"));
            report_.blocks.emplace_back(Report::Code{
                "sql", joined(rows, "\n\n", [&](const StatementRow& row) { return describeInFull(names, row); })});
        }
    }

    void addCauseViews() {
        const std::optional<Answer> answer = answerOf(result_);
        const auto cell = answer ? std::optional(answer->cell) : std::nullopt;
        const CellResult* explained = cellWithStatements(result_, cellToExplain());
        const int lanes = laneCountOf(result_, cellsWithLanes(result_, cell));
        for (const CauseView causeView : causeViewsOf(result_)) {
            int height = 110 + 115 * static_cast<int>(stripsOf(causeView).size());
            if (causeView == CauseView::TimeSplit) {
                height = std::min(110 + 24 * drawTimeSplit(result_).rows, tallestChart);
            } else if (causeView == CauseView::Lanes) {
                height = lanes > 0 ? 100 + 18 * lanes : 0;
            }
            const bool isOfStatements = causeView == CauseView::Statements || causeView == CauseView::Blocking;
            if (isOfStatements) {
                const auto arrows = explained ? std::min<std::ptrdiff_t>(std::ssize(blockagesOf(*explained)), 7) : 0;
                height = causeView == CauseView::Statements
                             ? 120 + 26 * drawStatements(explained).rows
                             : static_cast<int>(arrows * 48 + std::min<std::ptrdiff_t>(arrows, 1) * 60);
            }
            if (height > 0) {
                addChart(nameOf(causeView).toStdString(),
                         chartOf(causeView, chartedGroupOf(result_), isOfStatements ? cellToExplain() : cell), height);
            }
        }
    }

    void addConditions() {
        add(Role::Heading, "Machine and settings");
        add(Role::Body, describeMachine(result_));
        add(Role::Body, describeSettings(result_));
        if (softwareOf(result_).size() > 1 || comparesEngines(result_)) {
            add(Role::Subheading, "Software", softwareTableOf(result_));
        }
        add(Role::Subheading, "Effective pragmas", pragmasTableOf(result_));
    }

    void addExperiment() {
        Experiment experiment = result_.experiment;
        // Neither the explanation nor the published figures change what is measured, and both are long.
        experiment.about.clear();
        experiment.published.clear();
        const std::string file = fileStemOf(qt(experiment.titleOfResults())).toStdString() + ".toml";
        add(Role::Heading, "To reproduce it");
        add(Role::Body,
            (result_.mode == Mode::Live ? "The experiment below measures the settings that were played, each "
                                          "from a fresh start. Save it as "
                                        : "Save the experiment below as ") +
                file + ", and run:");
        report_.blocks.emplace_back(Report::Code{"sh", "pragmascope run " + file + " --report report.html"});
        add(Role::Aside, describeRedaction(result_));
        report_.blocks.emplace_back(Report::Code{"toml", writeExperiment(experiment)});
    }

    const Result& result_;
    ReportFormat format_;
    Report report_;
};

} // namespace

std::optional<ReportFormat> reportFormatOf(const QString& fileName) {
    static const std::map<QString, ReportFormat> formats{{"html", ReportFormat::Html},
                                                         {"htm", ReportFormat::Html},
                                                         {"pdf", ReportFormat::Pdf},
                                                         {"md", ReportFormat::Markdown},
                                                         {"markdown", ReportFormat::Markdown}};
    const auto format = formats.find(QFileInfo(fileName).suffix().toLower());
    return format == formats.end() ? std::nullopt : std::optional(format->second);
}

Report reportOf(const Result& result, ReportFormat format) {
    return Composer(redacted(result), format).compose();
}

QByteArray renderReport(const Report& report, ReportFormat format) {
    if (format == ReportFormat::Pdf) {
        return pdfOf(report);
    }
    return (format == ReportFormat::Html ? htmlOf(report) : markdownOf(report)).toUtf8();
}

} // namespace pragmascope
