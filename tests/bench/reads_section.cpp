#include "core/driver/live_run.h"
#include "core/experiment/generators.h"
#include "core/experiment/own_sql.h"
#include "core/support/format.h"
#include "tests/bench/bare_loop.h"
#include "tests/bench/node_loop.h"
#include "tests/bench/pairs.h"
#include "tests/bench/sections.h"
#include "tests/bench/waiting.h"
#include "ui/charts/cause_strips.h"
#include "ui/run/run_page.h"
#include "ui/theme/theme_manager.h"
#include "ui/window/main_window.h"

#include <QAbstractButton>
#include <QCoreApplication>

#include <fmt/core.h>

#include <functional>

namespace pragmascope::bench {
namespace {

/// Works for about this long.
using Reads = std::function<Rates(Duration stretch)>;

struct Pairing {
    int pairs;
    Duration stretch;
};

// No warm-up of the runner's own: `compare` gives both sides the same.
Experiment readersAlone(const Effort& effort, const std::string& operation) {
    return effort.headline(
        {"pragmas.journal_mode=wal", "groups.writer.rate=0", "groups.readers.do=" + operation, "run.warmup=0"});
}

// The point read, as a user would write it for themselves.
Experiment ownPointReads(const Effort& effort) {
    Experiment experiment = readersAlone(effort, "point");
    const std::int64_t posts = firstTrialOf(experiment).operations.front().parameters.front().high;
    experiment.operations.push_back(makeOperation("mine", {{"SELECT * FROM posts WHERE id = :id"}},
                                                  {parseParameter("id", "uniform(1, " + std::to_string(posts) + ")")}));
    applyOverride(experiment, "groups.readers.do=mine");
    return experiment;
}

Reads bareReads(const Experiment& experiment) {
    const auto loop = std::make_shared<BareLoop>(firstTrialOf(experiment));
    return [loop](Duration stretch) { return loop->run(stretch); };
}

// Live play, paused between stretches, so that no pair pays for a process and a copy. The rate is the runner's own.
Reads liveReads(const Run& run, const std::function<void()>& togglePause) {
    const auto playFor = [&run, togglePause](Duration stretch) {
        waitForActivity(run, "Playing live");
        waitFor(stretch);
        togglePause();
        waitForActivity(run, "Paused");
    };
    playFor(0s);
    return [&run, togglePause, playFor](Duration stretch) {
        const auto record = [&]() -> const TrialRecord& { return run.result().cells.back().trials.back(); };
        const std::vector<Tally> before = record().tallies;
        const Duration measuredBefore = record().measured;
        togglePause();
        playFor(stretch);
        Rates rates;
        std::ranges::transform(record().tallies, before, std::back_inserter(rates),
                               [&](const Tally& now, const Tally& then) {
                                   return static_cast<double>(now.successes - then.successes) /
                                          toSeconds(record().measured - measuredBefore);
                               });
        return rates;
    };
}

// The bare loop is new each time, so that its caches are no warmer than the subject's.
void compare(Report& report, const std::string& title, const Reads& subject, const Experiment& experiment,
             Pairing pairing, std::optional<Target> target, const Reads& otherBaseline = {}) {
    const Reads baseline = otherBaseline ? otherBaseline : bareReads(experiment);
    const auto measurementOf = [&](const Reads& reads) -> Measurement {
        reads(pairing.stretch * pairing.pairs / 10); // Warm-up.
        return [&] {
            waitFor(10ms); // Whatever the last stretch left to draw is not charged to this one.
            return reads(pairing.stretch);
        };
    };
    const std::vector<PairedFigures> figures =
        measureInPairs(pairing.pairs, measurementOf(subject), measurementOf(baseline));
    const auto add = [&](const std::string& name, const PairedFigures& of, const char* unit) {
        report.add({name, Unit::Ratio, of.ratio, target,
                    formatNumber(of.subjectMedian) + " against " + formatNumber(of.baselineMedian) + unit});
    };
    add(title, figures.at(0), " reads/s");
    if (!firstTrialOf(experiment).workload.groups.at(1).pace.rate) {
        add("  its commits", figures.at(1), " commits/s");
    }
}

void compareRunner(Report& report, const Effort& effort, const std::string& what, const Experiment& experiment,
                   std::optional<Target> target) {
    LiveRun run(experiment, cellsOf(experiment).front(), {});
    run.start();
    compare(report, what, liveReads(run, [&] { run.setPaused(!run.paused()); }), experiment,
            {effort.repeats(80), 200ms}, target);
    run.stop();
    waitUntilFinished(run);
}

void click(const QWidget& window, const char* name) {
    auto* button = window.findChild<QAbstractButton*>(name);
    if (!button || !button->isEnabled()) {
        throw std::runtime_error(std::string("the window has no enabled button named ") + name);
    }
    button->click();
}

} // namespace

void measureReads(const Effort& effort, Report& report) {
    const Target target{Bound::AtLeast, 0.97};
    for (const std::string operation : {"timeline", "point"}) {
        const Experiment experiment = readersAlone(effort, operation);
        compareRunner(report, effort, "Runner ÷ bare loop, " + operation, experiment,
                      operation == "timeline" ? Target{Bound::AtLeast, 0.99} : target);
        compare(report, "  control: bare loop ÷ bare loop", bareReads(experiment), experiment,
                {effort.repeats(80), 200ms}, {});
    }
    compareRunner(report, effort, "Runner ÷ bare loop, own point read", ownPointReads(effort), target);
    Experiment unobserved = readersAlone(effort, "point");
    applyOverride(unobserved, "run.probe=false");
    compareRunner(report, effort, "Point read, with the probe off", unobserved, {});
}

void measureAgainstNode(const Effort& effort, Report& report) {
    const std::filesystem::path rivals = QCoreApplication::applicationDirPath().toStdString() + "/../rivals";
    const auto seriesOf = [](const std::string& version) { return version.substr(0, version.rfind('.')); };
    for (const std::string operation : {"timeline", "point"}) {
        Experiment experiment = readersAlone(effort, operation);
        applyOverride(experiment, "run.library=nodes");
        NodeLoop node(firstTrialOf(experiment), rivals / "node_modules");
        LiveRun run(experiment, cellsOf(experiment).front(),
                    {.libraries = {{"nodes", rivals / "sqlite/lib/libsqlite3.so.0"}}});
        run.start();
        const Reads ours = liveReads(run, [&] { run.setPaused(!run.paused()); });
        const std::string version = run.result().sqliteVersionOf(run.result().cells.back());
        if (seriesOf(version) != seriesOf(node.sqliteVersion())) {
            throw std::runtime_error(fmt::format("Node has SQLite {}, and we have {}", node.sqliteVersion(), version));
        }
        compare(report, fmt::format("Runner {} ÷ Node {}, {}", version, node.sqliteVersion(), operation), ours,
                experiment, {effort.repeats(80), 200ms}, Target{Bound::AtLeast, 1},
                std::bind_front(&NodeLoop::run, &node));
        run.stop();
        waitUntilFinished(run);
    }
}

void measureReadsBesideAWriter(const Effort& effort, Report& report) {
    for (const std::string rate : {"1000", "max"}) {
        Experiment experiment = readersAlone(effort, "timeline");
        applyOverride(experiment, "groups.writer.rate=" + rate);
        compareRunner(report, effort, "Runner ÷ bare loop, writer at " + rate, experiment,
                      Target{Bound::AtLeast, 0.97});
        if (rate == "max") {
            compare(report, "  control: bare loop ÷ bare loop", bareReads(experiment), experiment,
                    {effort.repeats(80), 200ms}, {});
        }
    }
}

void measureCauseViews(const Effort& effort, Report& report) {
    ThemeManager themes;
    MainWindow window(RunnerOptions{}, themes);
    window.show();
    window.runPage().setExperiment(effort.headline());
    window.runPage().playLive();
    const Run& run = *window.runPage().run();
    waitForActivity(run, "Playing live");
    waitFor(effort.quick ? 1s : 30s); // So that the charts are as full as at the end of the headline run.
    click(window, "causesTab");
    for (const Exhibit exhibit : allExhibits) {
        click(window, ("exhibit:" + std::string(idOf(exhibit))).c_str());
        const Duration watched = effort.quick ? 1s : 6s;
        const std::clock_t before = std::clock();
        waitFor(watched);
        const double share = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / toSeconds(watched);
        report.add({"Window on " + nameOf(exhibit).toStdString(),
                    Unit::Share,
                    {share},
                    Target{Bound::AtMost, 0.08},
                    "of one core"});
    }
    click(window, "stop");
    waitUntilFinished(run);
}

void measureReadsWhileDrawing(const Effort& effort, Report& report) {
    // Just over three samples, so that a stretch holds its full share of redraws.
    const Pairing pairing{effort.repeats(50), 3 * sampleInterval + 20ms};
    const Experiment experiment = readersAlone(effort, "timeline");
    ThemeManager themes;
    MainWindow window(RunnerOptions{}, themes);
    window.show();
    window.runPage().setExperiment(experiment);
    window.runPage().playLive();
    const Run* run = window.runPage().run();
    if (!run) {
        throw std::runtime_error("the window did not begin live play");
    }
    compare(report, "Window drawing ÷ bare loop, timeline", liveReads(*run, [&] { click(window, "pause"); }),
            experiment, pairing, Target{Bound::AtLeast, 0.97});
    click(window, "stop");
    waitUntilFinished(*run);
}

} // namespace pragmascope::bench
