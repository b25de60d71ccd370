#include "core/experiment_files/presets.h"
#include "core/support/format.h"
#include "tests/bench/sections.h"

#include <QCoreApplication>
#include <QProcess>

#include <unistd.h>

#include <fstream>
#include <sstream>

namespace pragmascope::bench {
namespace {

/// What a process has used so far. Its children, the runners, are left out.
struct Usage {
    TimePoint at;
    Duration processorTime;
    std::int64_t peakResidentBytes;
};

/// Empty once the process has ended, or where there is no /proc.
std::optional<Usage> usageOf(const QProcess& process) {
    const std::string folder = "/proc/" + std::to_string(process.processId());
    std::string line;
    std::getline(std::ifstream(folder + "/stat"), line);
    // See proc(5). The second field is a name in brackets, which may hold spaces.
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    constexpr int userTimeField = 14;
    for (int field = 3; field < userTimeField; ++field) {
        fields >> line;
    }
    double userTicks = 0;
    double systemTicks = 0;
    fields >> userTicks >> systemTicks;
    const Duration processorTime = fromSeconds((userTicks + systemTicks) / static_cast<double>(sysconf(_SC_CLK_TCK)));

    const std::optional<std::int64_t> peak = peakResidentBytesOf(process.processId());
    return fields && peak ? std::optional(Usage{Clock::now(), processorTime, *peak}) : std::nullopt;
}

// Asked again and again, because xdotool's own --sync looks only twice a second.
bool showsWindow(const QProcess& process) {
    QProcess search;
    search.start("xdotool", {"search", "--all", "--onlyvisible", "--pid", QString::number(process.processId()),
                             "--name", "Pragmascope"});
    if (!search.waitForFinished()) {
        throw std::runtime_error("cannot run xdotool: " + search.errorString().toStdString());
    }
    return search.exitCode() == 0;
}

[[noreturn]] void fail(QProcess& process, const std::string& what) {
    throw std::runtime_error("pragmascope " + what + ". " + process.readAllStandardError().trimmed().toStdString());
}

/// How long the window took to appear, to within one search for it.
Duration launch(QProcess& process, const QStringList& arguments) {
    const TimePoint began = Clock::now();
    process.start(QCoreApplication::applicationDirPath() + "/pragmascope", arguments);
    while (!showsWindow(process)) {
        if (process.waitForFinished(5) || process.state() == QProcess::NotRunning || Clock::now() - began > 30s) {
            fail(process, "showed no window");
        }
    }
    return Clock::now() - began;
}

void measureLaunches(const Effort& effort, Report& report) {
    std::vector<double> seconds(effort.repeats(11));
    for (double& launchTime : seconds) {
        QProcess process;
        launchTime = toSeconds(launch(process, {}));
        process.kill();
        process.waitForFinished();
    }
    report.add({"Window appears", Unit::Seconds, medianOf(seconds), Target{Bound::AtMost, 0.5},
                "median of " + std::to_string(seconds.size())});
}

void measureHeadlineRun(const Effort& effort, Report& report) {
    QStringList arguments{"run", QString::fromStdString(std::string(allPresets().front().name)), "--window"};
    for (const std::string& assignment : effort.overrides()) {
        arguments << "--set" << QString::fromStdString(assignment);
    }
    QProcess process;
    launch(process, arguments);
    const std::optional<Usage> first = usageOf(process);
    if (!first) {
        fail(process, "has no entry in /proc");
    }
    Usage last = *first;
    while (!process.waitForFinished(50)) {
        last = usageOf(process).value_or(last);
        if (last.at - first->at > 5min) {
            fail(process, "did not finish its run");
        }
    }
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        fail(process, "failed");
    }
    const Duration watched = last.at - first->at;
    const double share = toSeconds(last.processorTime - first->processorTime) / toSeconds(watched);
    const auto peak = static_cast<double>(last.peakResidentBytes);
    const std::string detail = "over one run of " + formatDuration(watched);
    report.add({"Window's share of one core", Unit::Share, {share}, Target{Bound::AtMost, 0.05}, detail});
    report.add({"Window's peak memory", Unit::Bytes, {peak}, Target{Bound::AtMost, 150e6}, detail});
}

} // namespace

void measureFootprint(const Effort& effort, Report& report) {
    measureLaunches(effort, report);
    measureHeadlineRun(effort, report);
}

} // namespace pragmascope::bench
