#include "core/support/format.h"
#include "tests/bench/sections.h"
#include "tests/bench/waiting.h"
#include "ui/run/run_page.h"
#include "ui/window/main_window.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <map>

namespace pragmascope::bench {
namespace {

void measureShareOfACore(const Run& run, const std::string& title, Report& report) {
    waitUntil(run, "a first trial", [&] { return run.currentCell().has_value(); });
    const TimePoint began = Clock::now();
    const std::clock_t before = std::clock();
    waitUntilFinished(run);
    const Duration watched = Clock::now() - began;
    const double share = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / toSeconds(watched);
    report.add(
        {title, Unit::Share, {share}, Target{Bound::AtMost, 0.05}, "of one core, over " + formatDuration(watched)});
}

// Each switch is timed from the click until the window has been painted. The slowest view's median is reported.
void measureSwitches(MainWindow& window, const std::vector<const char*>& buttons, const std::string& title,
                     const Effort& effort, Report& report) {
    std::map<std::string, std::vector<double>> seconds;
    for (int repeat = 0; repeat < effort.repeats(7); ++repeat) {
        for (const char* button : buttons) {
            seconds[button].push_back(secondsUntil(window, [&] { click(window, button); }, [] { return true; }));
        }
    }
    const auto slowest =
        std::ranges::max_element(seconds, {}, [](const auto& each) { return medianOf(each.second).value; });
    report.add({title, Unit::Seconds, medianOf(slowest->second), Target{Bound::AtMost, 0.1},
                fmt::format("{}, the slowest of {} views", slowest->first, seconds.size())});
}

} // namespace

void measureViews(const Effort& effort, Report& report) {
    ThemeManager themes;
    MainWindow window(RunnerOptions{}, themes);
    window.show();
    RunPage& page = window.runPage();
    page.setExperiment(effort.headline({"run.rounds=3"}));
    page.runCells();
    measureShareOfACore(*page.run(), "Window while overlaying 3 rounds", report);
    const std::vector<const char*> everyResult{
        "tab:writer",          "cellsTab",      "causeView:lanes", "causeView:time", "causeView:over-time",
        "causeView:over-time", "causeView:wal", "causeView:cache", "timeTable",      "cellsTable",
        "tab:readers"};
    std::vector<const char*> buttons = everyResult;
    buttons.insert(buttons.end(),
                   {"layout:timeline", "layout:overlay", "fold", "unfold", "place:gallery", "place:run"});
    measureSwitches(window, buttons, "Switch of view, 6 cases", effort, report);

    page.setExperiment(effort.headline({"dataset.scale=0.001", "run.duration=200ms", "run.warmup=0",
                                        "groups.writer.rate=0, 100, 200, 500", "groups.readers.threads=1, 2, 3, 4",
                                        effort.quick ? "run.seed=1" : "run.seed=1, 2, 3, 4, 5, 6, 7, 8"}));
    page.runCells();
    waitUntilFinished(*page.run());
    measureSwitches(window, everyResult,
                    "Switch of view, " + formatCount(std::ssize(page.run()->result().cells), "case"), effort, report);
}

} // namespace pragmascope::bench
