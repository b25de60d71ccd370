#include "core/driver/live_run.h"
#include "core/experiment/generators.h"
#include "core/experiment/own_sql.h"
#include "core/support/format.h"
#include "tests/bench/bare_loop.h"
#include "tests/bench/pairs.h"
#include "tests/bench/sections.h"
#include "tests/bench/waiting.h"
#include "ui/run/run_page.h"
#include "ui/theme/theme_manager.h"
#include "ui/window/main_window.h"

#include <QAbstractButton>

#include <functional>

namespace pragmascope::bench {
namespace {

constexpr std::size_t readersGroup = 0;

/// Reads for about this long, and gives the rate.
using Reads = std::function<double(Duration stretch)>;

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
    const TrialSpec trial = firstTrialOf(experiment);
    const auto loop = std::make_shared<BareLoop>(trial, trial.workload.groups.at(readersGroup));
    return [loop](Duration stretch) { return loop->readsPerSecond(stretch); };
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
        const std::int64_t readsBefore = record().tallies.at(readersGroup).successes;
        const Duration measuredBefore = record().measured;
        togglePause();
        playFor(stretch);
        return static_cast<double>(record().tallies.at(readersGroup).successes - readsBefore) /
               toSeconds(record().measured - measuredBefore);
    };
}

// The baseline is new each time, so that its caches are no warmer than the subject's.
Figure compare(const std::string& title, const Reads& subject, const Experiment& experiment, Pairing pairing,
               std::optional<Target> target) {
    const Reads baseline = bareReads(experiment);
    const auto measurementOf = [&](const Reads& reads) -> Measurement {
        reads(pairing.stretch * pairing.pairs / 10); // Warm-up.
        return [&] {
            waitFor(10ms); // Whatever the last stretch left to draw is not charged to this one.
            return reads(pairing.stretch);
        };
    };
    const PairedFigures figures = measureInPairs(pairing.pairs, measurementOf(subject), measurementOf(baseline));
    return {title, Unit::Ratio, figures.ratio, target,
            formatNumber(figures.subjectMedian) + " against " + formatNumber(figures.baselineMedian) + " reads/s"};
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
    const Pairing pairing{effort.repeats(80), 200ms};
    const auto againstTheBareLoop = [&](const std::string& what, const Experiment& experiment) {
        LiveRun run(experiment, cellsOf(experiment).front(), {});
        run.start();
        report.add(compare("Runner ÷ bare loop, " + what, liveReads(run, [&] { run.setPaused(!run.paused()); }),
                           experiment, pairing, Target{Bound::AtLeast, 0.97}));
        run.stop();
        waitUntilFinished(run);
    };
    for (const std::string operation : {"timeline", "point"}) {
        const Experiment experiment = readersAlone(effort, operation);
        againstTheBareLoop(operation, experiment);
        report.add(compare("  control: bare loop ÷ bare loop", bareReads(experiment), experiment, pairing, {}));
    }
    againstTheBareLoop("own point read", ownPointReads(effort));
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
    report.add(compare("Window drawing ÷ bare loop, timeline", liveReads(*run, [&] { click(window, "pause"); }),
                       experiment, pairing, Target{Bound::AtLeast, 0.95}));
    click(window, "stop");
    waitUntilFinished(*run);
}

} // namespace pragmascope::bench
