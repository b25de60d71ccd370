#include "core/driver/experiment_run.h"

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
    default:
        return "Copying for";
    }
}

} // namespace

ExperimentRun::ExperimentRun(const Experiment& experiment, RunnerOptions options, QObject* parent)
    : Run(Result::planned(experiment), std::move(options), parent), unprepared_(trialsToVet(experiment)),
      plan_(planOf(experiment)), expectedInAll_(expectedTimeOf(experiment)) {}

void ExperimentRun::launchNext() {
    if (next_ == plan_.size()) {
        conclude(Status::Completed);
    } else if (stopping()) {
        conclude(Status::Cancelled);
    } else if (!unprepared_.empty()) {
        // In a process of its own, so that the first trial starts as clean as the others.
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
        plannedCell().trials.back().take(*configured);
    } else if (const auto* sample = std::get_if<Sample>(&event)) {
        plannedCell().trials.back().add(*sample);
    }
}

void ExperimentRun::onEnded(Task task, const RunnerProcess::Outcome& outcome) {
    if (task == Task::Prepare) {
        if (const auto* failure = std::get_if<Failed>(&outcome)) {
            giveUp(*failure);
            return;
        }
        unprepared_.pop_back();
    } else {
        CellResult& cell = plannedCell();
        close(cell.trials.back(), outcome);
        cell.status = cell.trials.back().status;
        if (cell.status == Status::Cancelled) {
            conclude(Status::Cancelled);
            return;
        }
        expectedOfFinished_ += expectedTimeOf(cell.spec);
        ++next_;
    }
    launchNext();
}

RunProgress ExperimentRun::progress() const {
    if (stopping()) {
        return {"Stopping"};
    }
    if (!unprepared_.empty() || next_ == plan_.size()) {
        return datasetProgress().value_or(RunProgress{"Getting ready"});
    }
    const CellResult& cell = result().cells[plan_[next_].cell];
    Duration intoTrial{};
    if (phase().phase == Phase::WarmingUp) {
        intoTrial = std::chrono::duration_cast<Duration>(cell.spec.warmup * phase().fraction);
    } else if (phase().phase == Phase::Measuring || phase().phase == Phase::Checking) {
        intoTrial = cell.spec.warmup + cell.trials.back().measured;
    }
    const Duration done = expectedOfFinished_ + std::min(intoTrial, expectedTimeOf(cell.spec));
    return {fmt::format("{}/{} {} {}", next_ + 1, plan_.size(), verbOf(phase().phase), cell.cell.label),
            toSeconds(done) / toSeconds(expectedInAll_), expectedInAll_ - done,
            fmt::format("{}/{} {}", next_ + 1, plan_.size(), cell.cell.label)};
}

} // namespace pragmascope
