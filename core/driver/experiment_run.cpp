#include "core/driver/experiment_run.h"

#include "core/result_files/redaction.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

std::string_view verbOf(Phase phase) {
    switch (phase) {
    case Phase::WarmingUp:
        return "Warming up";
    case Phase::Measuring:
        return "Measuring";
    case Phase::Checking:
        return "Checking";
    case Phase::StartingServer:
        return "Starting up for";
    case Phase::Loading:
        return "Loading the rows for";
    case Phase::Restoring:
        return "Restoring";
    default:
        return "Copying for";
    }
}

std::string describeChange(const std::string& what, const std::string& then, const std::string& now) {
    return fmt::format(
        "it was measured under other conditions ({}: {} then, {} now). Run it again instead, and compare the two", what,
        then, now);
}

} // namespace

int roundsToAddTo(const Result& result) {
    constexpr int usualRounds = 5;
    const int begun = result.roundsBegun();
    if (result.mode == Mode::Live || !isOver(result.status) || result.cellsWithFigures() == 0) {
        return 0;
    }
    return std::min(begun < leastRoundsForAVerdict ? usualRounds - begun : begun, limits::rounds - begun);
}

ExperimentRun::ExperimentRun(const Experiment& experiment, RunnerOptions options, QObject* parent)
    : Run(Result::planned(experiment), std::move(options), parent) {
    planFrom(0);
}

ExperimentRun::ExperimentRun(const Result& earlier, int moreRounds, RunnerOptions options, QObject* parent)
    : Run(earlier, std::move(options), parent),
      before_({earlier.status, earlier.error, earlier.experiment.settings, earlier.environment}) {
    const int begun = earlier.roundsBegun();
    if (earlier.mode == Mode::Live) {
        throw InputError("live play has no rounds to add to");
    }
    if (moreRounds < 1) {
        throw InputError("at least one round must be added");
    }
    if (moreRounds > limits::rounds - begun) {
        throw InputError(fmt::format("it has {}, and {} more would pass the limit of {}", formatCount(begun, "round"),
                                     moreRounds, limits::rounds));
    }
    mutableResult().error.clear();
    mutableResult().experiment.settings.set(Key::of(Section::Run, "rounds"), std::int64_t{begun} + moreRounds);
    // A round that was cut short stays so: its other half would be paired across the break.
    planFrom(begun);
}

void ExperimentRun::planFrom(int firstRound) {
    const Experiment& experiment = result().experiment;
    unprepared_ = trialsToVet(experiment);
    plan_ = planOf(experiment, firstRound);
    expectedInAll_ = expectedTimeOf(experiment) / experiment.rounds() * (experiment.rounds() - firstRound);
}

void ExperimentRun::launchNext() {
    if (next_ == plan_.size()) {
        conclude(Status::Completed);
    } else if (stopping()) {
        finishCancelled();
    } else if (!unprepared_.empty()) {
        // A separate runner prepares the dataset, so that the first trial starts as clean as the others.
        launch(Task::Prepare, unprepared_.back());
    } else {
        const PlannedTrial planned = plan_[next_];
        CellResult& cell = plannedCell();
        cell.status = Status::Running;
        cell.trials.emplace_back(planned.round, result().experiment.groups.size(), cell.spec.duration);
        setCurrentCell(planned.cell);
        launch(Task::Measure, trialOf(result().experiment, cell.cell.settings, planned.round));
        emit cellsChanged();
    }
}

void ExperimentRun::onEvent(const Event& event) {
    if (const auto* configured = std::get_if<Configured>(&event)) {
        onConfigured(*configured);
    } else if (const auto* sample = std::get_if<Sample>(&event)) {
        plannedCell().trials.back().add(*sample);
    }
}

void ExperimentRun::onConfigured(const Configured& configured) {
    const EngineReport* earlier = plannedCell().engineReport();
    for (const Software& then : earlier ? earlier->software : std::vector<Software>()) {
        const auto now = std::ranges::find(configured.engine.software, then.name, &Software::name);
        if (now != configured.engine.software.end() && now->version != then.version) {
            versionChange_ = describeChange(then.name, then.version, now->version);
            runner()->stop();
        }
    }
    plannedCell().trials.back().take(configured);
}

void ExperimentRun::onEnded(Task task, const RunnerProcess::Outcome& outcome) {
    if (task == Task::Prepare) {
        onPrepared(outcome);
        return;
    }
    CellResult& cell = plannedCell();
    if (!versionChange_.empty()) {
        cell.trials.pop_back();
        before_&& next_ == 0 ? leaveAsItWas(versionChange_) : giveUp({versionChange_});
        return;
    }
    closeTrial(cell.trials.back(), outcome, result().experiment, cell.spec.engine);
    cell.status = cell.trials.back().status;
    if (const auto* failure = std::get_if<Failed>(&outcome); failure && failure->connectionLost) {
        cell.trials.back().status = Status::Cancelled; // The cell is not to blame.
        cell.trials.back().error.clear();
        giveUp(*failure);
        return;
    }
    if (cell.status == Status::Cancelled) {
        if (before_ && next_ == 0) {
            cell.trials.pop_back();
        }
        finishCancelled();
        return;
    }
    expectedOfFinished_ += expectedTimeOf(cell.spec);
    ++next_;
    // The next trial waits, so that the history's sync is never part of its figures.
    saveThen([this] { launchNext(); });
}

void ExperimentRun::onPrepared(const RunnerProcess::Outcome& outcome) {
    if (const auto* failure = std::get_if<Failed>(&outcome)) {
        before_ ? leaveAsItWas(failure->message.text()) : giveUp(*failure);
        return;
    }
    if (before_) {
        // An exported result says only that it ran elsewhere, so the rest of its conditions must decide.
        if (before_->environment.host == unnamedHost && !result().environment.host.empty()) {
            before_->environment.host = result().environment.host;
        }
        if (const auto changes = differencesBetween(before_->environment, result().environment); !changes.empty()) {
            leaveAsItWas(describeChange(changes[0].what, changes[0].a, changes[0].b));
            return;
        }
    }
    unprepared_.pop_back();
    launchNext();
}

void ExperimentRun::finishCancelled() {
    before_&& next_ == 0 ? leaveAsItWas({}) : conclude(Status::Cancelled);
}

void ExperimentRun::leaveAsItWas(std::string reason) {
    Result& restored = mutableResult();
    restored.error = before_->error;
    restored.experiment.settings = before_->settings;
    restored.environment = before_->environment;
    restored.settle(before_->status);
    abandon(std::move(reason));
}

RunProgress ExperimentRun::progress() const {
    if (stopping()) {
        return {"Stopping"};
    }
    if (!unprepared_.empty() || next_ == plan_.size()) {
        return datasetProgressOf(phase()).value_or(RunProgress{"Getting ready"});
    }
    const CellResult& cell = result().cells[plan_[next_].cell];
    Duration intoTrial{};
    if (phase().phase == Phase::WarmingUp) {
        intoTrial = std::chrono::duration_cast<Duration>(cell.spec.warmup * phase().fraction);
    } else if (runner() && (phase().phase == Phase::Measuring || phase().phase == Phase::Checking ||
                            phase().phase == Phase::Restoring)) {
        intoTrial = cell.spec.warmup + cell.trials.back().measured;
    }
    const Duration done = expectedOfFinished_ + std::min(intoTrial, expectedTimeOf(cell.spec));
    return {fmt::format("{}/{} {} {}", next_ + 1, plan_.size(), verbOf(phase().phase), cell.cell.label),
            toSeconds(done) / toSeconds(expectedInAll_), expectedInAll_ - done,
            fmt::format("{}/{} {}", next_ + 1, plan_.size(), cell.cell.label)};
}

} // namespace pragmascope
