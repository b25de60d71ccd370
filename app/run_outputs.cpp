#include "app/run_outputs.h"

#include "app/terminal.h"
#include "app/terminal_report.h"
#include "core/findings/findings.h"
#include "core/history/history.h"
#include "core/result_files/redaction.h"
#include "core/result_files/result_csv.h"
#include "core/result_files/result_json.h"
#include "core/summaries/answer.h"
#include "core/summaries/captions.h"
#include "core/support/format.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"
#include "core/user_files/output_file.h"
#include "ui/figures/cause_views.h"
#include "ui/report/report.h"
#include "ui/timeline/cause_strips.h"

#include <QFileInfo>

#include <fmt/core.h>

#include <functional>
#include <set>

namespace pragmascope {
namespace {

// Standard output takes Markdown.
std::optional<ReportFormat> formatOfReport(const std::string& path) {
    return path == standardOutput ? ReportFormat::Markdown : reportFormatOf(pathOf(path));
}

std::size_t groupNamed(const std::string& typed, const Result& plan) {
    const std::size_t group = typed.empty() ? leadingGroupOf(plan) : plan.groupIndex(typed);
    if (group == plan.experiment.groups.size()) {
        throw InputError("--chart-group must be " + listOf(plan.experiment.groups, "or"));
    }
    return group;
}

// Without a number, the cell is the one that the result's answer is about, if there is an answer yet.
std::optional<std::size_t> cellNumbered(std::optional<int> number, const Result& result) {
    if (number && (*number < 1 || *number > std::ssize(result.cells))) {
        throw InputError("--chart-cell must be from 1 to " + std::to_string(result.cells.size()));
    }
    if (number) {
        return *number - 1;
    }
    const std::optional<Answer> answer = answerOf(result);
    return answer ? std::optional(answer->cell) : std::nullopt;
}

Figure::Chart chartNamed(const OutputArguments& arguments, const Result& plan) {
    const std::string& typed = arguments.chartKind;
    const std::size_t group = groupNamed(arguments.chartGroup, plan);
    const std::optional<std::size_t> cell = cellNumbered(arguments.chartCell, plan);
    std::vector<std::string> offered{"timeline"};
    if (lowercase(typed) == offered.front()) {
        return Figure::Stack{.group = group};
    }
    for (const CellChart kind : allCellCharts) {
        if (const std::vector<Metric> metrics = metricsOf(plan, kind);
            !metrics.empty() && offered.emplace_back(idOf(kind)) == lowercase(typed)) {
            return Figure::Cells{kind, metrics.front()};
        }
    }
    for (const CauseView causeView : causeViewsOf(plan)) {
        if (offered.emplace_back(idOf(causeView)) == lowercase(typed)) {
            return chartOf(causeView, group, cell);
        }
    }
    const bool ofCauses =
        std::ranges::any_of(allCauseViews, [&](CauseView each) { return idOf(each) == lowercase(typed); });
    const std::string why = ofCauses ? whyUnobserved(plan.cells.front()) : "";
    throw InputError("--chart-kind: this experiment has no " + quote(typed) + " chart. " + why +
                     (why.empty() ? "" : " ") + "It has " + listOf(offered, "and"));
}

QSize sizeNamed(const std::string& typed) {
    std::vector<std::string> offered;
    for (const FigureSize& size : figureSizes) {
        if (offered.emplace_back(size.name) == lowercase(typed)) {
            return size.pixels;
        }
    }
    throw InputError("--chart-size must be " + listOf(offered, "or"));
}

void warnOfDoubts(const Result& result, const Requirement& requirement) {
    for (const CellResult& cell : result.cells) {
        for (const Doubt& doubt : doubtsAbout(result, cell)) {
            if (doubt.bearsOn(requirement.metric())) {
                printError(fmt::format("{} was judged on a doubtful figure{}: {} [{}]", requirement.text(),
                                       result.cells.size() > 1 ? " in " + cell.cell.label : "", doubt.clause,
                                       idOf(findingOf(doubt).kind)));
            }
        }
    }
}

} // namespace

void checkDestinations(const std::vector<std::string>& paths, const std::vector<std::string>& inputs) {
    std::set<QString> taken;
    for (const std::string& path : paths) {
        if (path.empty()) {
            continue;
        }
        const auto isIt = [&](const std::string& other) {
            std::error_code missing;
            return std::filesystem::equivalent(path, other, missing);
        };
        if (std::ranges::any_of(inputs, isIt) || isIt(QFile::encodeName(defaultHistoryFile()).toStdString())) {
            throw InputError(quote(path) + " is read by this run, so no output may replace it");
        }
        if (!taken.insert(QFileInfo(pathOf(path)).absoluteFilePath()).second) {
            throw InputError("two outputs would both be written to " + quote(path));
        }
        if (path != standardOutput) {
            requireWritable(pathOf(path));
        }
    }
}

std::vector<std::string> withDataFiles(std::vector<std::string> inputs, const Experiment& experiment) {
    for (const TrialSpec& trial : trialsToVet(experiment)) {
        inputs.push_back(trial.dataset.script);
        for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
            inputs.push_back(trial.dataset.file.empty() ? "" : trial.dataset.file + suffix);
        }
    }
    return inputs;
}

void writeTo(const std::string& path, const std::string& content) {
    path == standardOutput ? printOutput(content) : writeOutputFile(pathOf(path), QByteArray::fromStdString(content));
}

Graphics graphicsFor(const OutputArguments& arguments) {
    return arguments.chart.empty() && arguments.report.empty() ? Graphics::None : Graphics::Offscreen;
}

Outputs::Outputs(OutputArguments arguments, const Result& plan, const std::vector<std::string>& inputs)
    : arguments_(std::move(arguments)),
      figure_{chartNamed(arguments_, plan), arguments_.darkChart ? &Theme::dark() : &Theme::light(),
              sizeNamed(arguments_.chartSize), QString::fromStdString(arguments_.title)} {
    if (!arguments_.chart.empty() && !imageFormatOf(pathOf(arguments_.chart))) {
        throw InputError("--chart: " + quote(arguments_.chart) + " must end in .png, .svg or .pdf");
    }
    if (arguments_.chart.empty() && arguments_.chartKind != OutputArguments().chartKind) {
        throw InputError("--chart-kind needs --chart FILE to write to");
    }
    if (!arguments_.report.empty() && !formatOfReport(arguments_.report)) {
        throw InputError("--report: " + quote(arguments_.report) + " must end in .html, .pdf or .md");
    }
    const bool scaleInRange =
        arguments_.chartScale >= Figure::smallestScale && arguments_.chartScale <= Figure::largestScale;
    if (!scaleInRange) {
        throw InputError("--chart-scale must be from " + formatExact(Figure::smallestScale) + " to " +
                         formatExact(Figure::largestScale));
    }
    for (const std::string& text : arguments_.requirements) {
        withErrorSubject("--require", [&] { requirements_.emplace_back(text, plan.experiment); });
    }
    checkDestinations(
        {arguments_.json, arguments_.cellsCsv, arguments_.samplesCsv, arguments_.chart, arguments_.report},
        withDataFiles(inputs, plan.experiment));
}

std::string Outputs::chartOf(const Result& result) const {
    if (!Timeline(result, 0).hasSamples()) {
        throw std::runtime_error("nothing was measured, so no chart was written");
    }
    Figure figure = figure_;
    if (auto* lanes = std::get_if<Figure::Lanes>(&figure.chart)) {
        lanes->cell = cellNumbered(arguments_.chartCell, result);
    }
    switch (*imageFormatOf(pathOf(arguments_.chart))) {
    case ImageFormat::Png:
        return encodePng(renderImage(result, figure, arguments_.chartScale)).toStdString();
    case ImageFormat::Svg:
        return renderSvg(result, figure).toStdString();
    case ImageFormat::Pdf:
        break;
    }
    return renderPdf(result, figure).toStdString();
}

ExitCode Outputs::write(const Result& result) const {
    ExitCode code = ExitCode::Done;
    bool standardOutputTaken = false;
    const auto write = [&](const std::string& path, const std::function<std::string()>& content) {
        try {
            standardOutputTaken = standardOutputTaken || path == standardOutput;
            if (!path.empty()) {
                writeTo(path, content());
            }
        } catch (const std::runtime_error& error) {
            printError(error.what());
            code = ExitCode::Failed;
        }
    };
    // A spreadsheet needs a byte-order mark in a CSV file, but a script that reads a pipe does not.
    const auto markFor = [](const std::string& path) {
        return std::string(path == standardOutput ? "" : byteOrderMark);
    };
    const Result published = redacted(result);
    write(arguments_.json, [&] { return resultJson(arguments_.privateJson ? result : published); });
    write(arguments_.cellsCsv, [&] { return markFor(arguments_.cellsCsv) + cellsCsv(published); });
    write(arguments_.samplesCsv, [&] { return markFor(arguments_.samplesCsv) + samplesCsv(published); });
    write(arguments_.chart, [&] { return chartOf(published); });
    write(arguments_.report, [&] {
        const ReportFormat format = *formatOfReport(arguments_.report);
        return renderReport(reportOf(result, format, arguments_.title), format).toStdString();
    });
    if (!standardOutputTaken) {
        write(std::string(standardOutput), [&] { return terminalReport(result); });
    }
    for (const Requirement& requirement : requirements_) {
        warnOfDoubts(result, requirement);
        for (const std::string& breach : requirement.breachesIn(result)) {
            printError(breach);
            code = code == ExitCode::Done ? ExitCode::RequirementNotMet : code;
        }
    }
    return code;
}

} // namespace pragmascope
