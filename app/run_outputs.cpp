#include "app/run_outputs.h"

#include "app/chart_flags.h"
#include "app/terminal.h"
#include "app/terminal_report.h"
#include "core/findings/findings.h"
#include "core/history/history.h"
#include "core/result_files/redaction.h"
#include "core/result_files/result_csv.h"
#include "core/result_files/result_json.h"
#include "core/support/format.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"
#include "core/user_files/output_file.h"
#include "ui/report/report.h"

#include <QFileInfo>

#include <fmt/core.h>
#include <unistd.h>

#include <functional>
#include <set>

namespace pragmascope {
namespace {

// Standard output takes Markdown.
std::optional<ReportFormat> formatOfReport(const std::string& path) {
    return path == standardOutput ? ReportFormat::Markdown : reportFormatOf(pathOf(path));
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
    : arguments_(std::move(arguments)) {
    // The flags are tried on the plan, and read again once there are figures.
    figureAskedFor(arguments_, charted(plan));
    if (!arguments_.chart.empty() && !imageFormatOf(pathOf(arguments_.chart))) {
        throw InputError("--chart: " + quote(arguments_.chart) + " must end in .png, .svg or .pdf");
    }
    if (arguments_.chart.empty() && !arguments_.chartKind.empty() && arguments_.chartKind != "timeline") {
        throw InputError("--chart-kind needs --chart FILE to write to");
    }
    const bool shapesCharts =
        !arguments_.chartNotes.empty() ||
        !(arguments_.chartStrips + arguments_.chartSeries + arguments_.chartWith + arguments_.chartWithout).empty();
    if (shapesCharts && graphicsFor(arguments_) == Graphics::None) {
        throw InputError("the --chart-… flags need --chart FILE or --report FILE to write to");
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
        withErrorSubject("--require", [&] {
            plan.requireAnExperiment("held to a requirement");
            requirements_.emplace_back(text, plan.experiment);
        });
    }
    checkDestinations(
        {arguments_.json, arguments_.cellsCsv, arguments_.samplesCsv, arguments_.chart, arguments_.report},
        plan.watch() ? inputs : withDataFiles(inputs, plan.experiment));
}

Result Outputs::charted(Result result) const {
    result.charts = chartsAskedFor(arguments_, result);
    return result;
}

std::string Outputs::chartOf(const Result& result) const {
    if (!Timeline(result, 0).hasSamples()) {
        throw std::runtime_error("nothing was measured, so no chart was written");
    }
    const ImageFormat format = *imageFormatOf(pathOf(arguments_.chart));
    return renderAs(format, result, figureAskedFor(arguments_, result), arguments_.chartScale).toStdString();
}

ExitCode Outputs::write(const Result& result, const std::string& reference) const {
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
    write(arguments_.chart, [&] { return chartOf(charted(published)); });
    write(arguments_.report, [&] {
        const ReportFormat format = *formatOfReport(arguments_.report);
        return renderReport(reportOf(charted(result), format), format).toStdString();
    });
    // A command line can hold a secret, so it is shown only to a person at a terminal.
    const Result& printed = result.watch() && isatty(STDOUT_FILENO) == 0 ? published : result;
    if (!standardOutputTaken) {
        write(std::string(standardOutput), [&] {
            const bool isInAFile =
                !arguments_.json.empty() && (arguments_.privateJson || describeRedaction(published).empty());
            return terminalReport(printed, reference.empty() && isInAFile ? arguments_.json : reference);
        });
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
