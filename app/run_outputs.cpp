#include "app/run_outputs.h"

#include "app/terminal.h"
#include "app/terminal_report.h"
#include "core/driver/output_file.h"
#include "core/experiment/spelling.h"
#include "core/result/result_csv.h"
#include "core/result/result_json.h"
#include "core/result/summary_table.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "ui/charts/figure.h"

#include <QFile>
#include <QFileInfo>

#include <functional>
#include <set>

namespace pragmascope {
namespace {

constexpr std::string_view standardOutput = "-";

QString pathOf(const std::string& argument) {
    return QFile::decodeName(argument.c_str());
}

std::string chartBytes(const OutputArguments& outputs, const Result& result) {
    const Figure figure{Figure::Lanes{.group = leadingGroupOf(result)}};
    switch (*imageFormatOf(pathOf(outputs.chart))) {
    case ImageFormat::Png:
        return encodePng(renderImage(result, figure, outputs.chartScale)).toStdString();
    case ImageFormat::Svg:
        return renderSvg(result, figure).toStdString();
    case ImageFormat::Pdf:
        break;
    }
    return renderPdf(result, figure).toStdString();
}

} // namespace

void checkOutputs(const OutputArguments& outputs, const std::vector<std::string>& inputs) {
    if (!outputs.chart.empty() && !imageFormatOf(pathOf(outputs.chart))) {
        throw InputError("--chart: " + quote(outputs.chart) + " must end in .png, .svg or .pdf");
    }
    const bool scaleInRange = outputs.chartScale >= Figure::smallestScale && outputs.chartScale <= Figure::largestScale;
    if (!scaleInRange) {
        throw InputError("--chart-scale must be from " + formatExact(Figure::smallestScale) + " to " +
                         formatExact(Figure::largestScale));
    }
    std::set<QString> taken;
    for (const std::string& path : {outputs.json, outputs.cellsCsv, outputs.samplesCsv, outputs.chart}) {
        if (path.empty()) {
            continue;
        }
        for (const std::string& input : inputs) {
            if (std::error_code missing; std::filesystem::equivalent(path, input, missing)) {
                throw InputError(quote(path) + " is read by this run, so no output may replace it");
            }
        }
        if (!taken.insert(QFileInfo(pathOf(path)).absoluteFilePath()).second) {
            throw InputError("two outputs would both be written to " + quote(path));
        }
        if (path != standardOutput) {
            requireWritable(pathOf(path));
        }
    }
}

bool writeOutputs(const OutputArguments& outputs, const Result& result) {
    bool allWritten = true;
    bool standardOutputTaken = false;
    const auto write = [&](const std::string& path, const std::function<std::string()>& content) {
        try {
            if (path == standardOutput) {
                standardOutputTaken = true;
                printOutput(content());
            } else if (!path.empty()) {
                writeOutputFile(pathOf(path), QByteArray::fromStdString(content()));
            }
        } catch (const std::runtime_error& error) {
            printError(error.what());
            allWritten = false;
        }
    };
    write(outputs.json, [&] { return resultJson(result); });
    write(outputs.cellsCsv, [&] { return cellsCsv(result); });
    write(outputs.samplesCsv, [&] { return samplesCsv(result); });
    if (Timeline(result, 0).hasSamples()) {
        write(outputs.chart, [&] { return chartBytes(outputs, result); });
    }
    if (!standardOutputTaken) {
        write(std::string(standardOutput), [&] { return terminalReport(result); });
    }
    return allWritten;
}

} // namespace pragmascope
