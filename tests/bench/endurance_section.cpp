#include "core/datasets/scratch_folder.h"
#include "core/driver/live_run.h"
#include "core/support/format.h"
#include "core/support/host.h"
#include "tests/bench/sections.h"
#include "tests/bench/waiting.h"
#include "tests/support/folders.h"
#include "ui/run/run_page.h"
#include "ui/window/main_window.h"

#include <QCoreApplication>

#include <numeric>

namespace pragmascope::bench {
namespace {

/// Times are the window's own processor time, since its wait for a core is the workload's doing.
struct Minute {
    double frameSeconds = 0; ///< The median, for painting the whole window.
    double shareOfACore = 0; ///< Without those frames, which are the benchmark's.
    double windowBytes = 0;
    double runnerBytes = 0; ///< Without the mapped database.
    double mostDiskBytes = 0;
};

double bytesUnder(const std::filesystem::path& folder) {
    std::int64_t bytes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        bytes += sizeOf(entry.path());
    }
    return static_cast<double>(bytes);
}

double privateBytesOfTheRunner(const Run& run) {
    const qint64 id = run.findChildren<RunnerProcess*>().back()->processId();
    return static_cast<double>(statusBytesOf(id, "RssAnon:").value_or(0));
}

Minute watch(MainWindow& window, const std::filesystem::path& work, int seconds) {
    Minute minute;
    std::vector<double> frames;
    const Duration began = host::cpuTimeOfThisThread();
    for (int second = 0; second < seconds; ++second) {
        waitFor(1s);
        if (!window.runPage().running()) {
            throw std::runtime_error("live play ended by itself");
        }
        minute.mostDiskBytes = std::max(minute.mostDiskBytes, bytesUnder(work));
        const Duration before = host::cpuTimeOfThisThread();
        window.repaint();
        frames.push_back(toSeconds(host::cpuTimeOfThisThread() - before));
    }
    minute.frameSeconds = medianOf(frames).value;
    minute.shareOfACore =
        (toSeconds(host::cpuTimeOfThisThread() - began) - std::reduce(frames.begin(), frames.end())) / seconds;
    minute.windowBytes = static_cast<double>(statusBytesOf(QCoreApplication::applicationPid(), "VmRSS:").value_or(0));
    minute.runnerBytes = privateBytesOfTheRunner(*window.runPage().run());
    return minute;
}

double medianOver(std::span<const Minute> minutes, double Minute::* figure) {
    std::vector<double> values;
    std::ranges::transform(minutes, std::back_inserter(values), figure);
    return medianOf(values).value;
}

} // namespace

// Only the caches' size differs, so whatever swing goes with it is theirs. A truncation of the WAL empties them all.
void measureRunnerMemory(const Effort& effort, Report& report) {
    for (const std::string cache : {"-64000", "-2000"}) {
        const Experiment experiment = effort.headline({"run.disk_limit=256MiB", "pragmas.cache_size=" + cache});
        LiveRun run(experiment, firstActiveCellOf(experiment), {});
        run.start();
        waitForActivity(run, "Playing live");
        std::vector<double> sizes;
        while (std::ssize(sizes) < 4L * effort.repeats(60)) {
            waitFor(250ms);
            sizes.push_back(privateBytesOfTheRunner(run));
        }
        run.stop();
        waitUntilFinished(run);
        const auto [least, most] = std::ranges::minmax(sizes);
        report.add({"The runner's swing, cache_size " + cache,
                    Unit::Bytes,
                    {most - least},
                    {},
                    formatBytes(std::llround(least)) + " to " + formatBytes(std::llround(most))});
    }
}

void measureEndurance(const Effort& effort, Report& report) {
    constexpr std::int64_t diskLimit = std::int64_t{1} << 30;
    const Experiment experiment = effort.headline({"run.disk_limit=" + std::to_string(diskLimit)});
    const ScratchFolder work(cacheFolder());
    ThemeManager themes;
    MainWindow window({.workFolder = work.path().c_str()}, themes);
    window.show();
    window.runPage().setExperiment(experiment);
    window.runPage().playLive();
    auto& run = dynamic_cast<LiveRun&>(*window.runPage().run());
    waitForActivity(run, "Playing live");
    const double datasetBytes = bytesUnder(work.path());

    std::vector<Minute> minutes;
    while (minutes.size() < 30) {
        minutes.push_back(watch(window, work.path(), effort.quick ? 1 : 60));
        if (minutes.size() % 3 == 0) { // As someone who plays would.
            run.change(Key::of(Section::Pragmas, "busy_timeout"), std::int64_t{minutes.size() % 2 == 0 ? 5000 : 4000});
        }
    }
    window.runPage().stop();
    waitUntilFinished(run);

    // From the second minute, when the chart is full.
    const std::span<const Minute> early = std::span(minutes).subspan(1, 6);
    const std::span<const Minute> late = std::span(minutes).last(6);
    const auto add = [&](const std::string& title, double Minute::* figure, double most, std::string (*text)(double)) {
        const double first = medianOver(early, figure);
        const double last = medianOver(late, figure);
        report.add(
            {title, Unit::Ratio, {last / first}, Target{Bound::AtMost, most}, text(first) + " to " + text(last)});
    };
    const auto asBytes = [](double bytes) { return formatBytes(std::llround(bytes)); };
    add("30 min live, late ÷ early: a frame", &Minute::frameSeconds, 1.25,
        [](double seconds) { return formatDuration(fromSeconds(seconds)); });
    add("  the window's share of a core", &Minute::shareOfACore, 1.25,
        [](double share) { return formatNumber(100 * share) + "%"; });
    add("  the window's memory", &Minute::windowBytes, 1.1, asBytes);
    add("  the runner's memory", &Minute::runnerBytes, 1.1, asBytes);
    report.add({"  the disk's growth, at most",
                Unit::Bytes,
                {std::ranges::max(minutes, {}, &Minute::mostDiskBytes).mostDiskBytes - datasetBytes},
                Target{Bound::AtMost, static_cast<double>(diskLimit)}});
}

} // namespace pragmascope::bench
