#include "core/driver/watch_run.h"

#include "core/driver/live_run.h"
#include "core/summaries/watch_summaries.h"

#include <filesystem>

namespace pragmascope {

WatchRun::WatchRun(const std::string& file, std::optional<Duration> length, const RunnerOptions& options,
                   QObject* parent)
    : Run(Result::watching(options.host.empty() ? std::filesystem::absolute(file).string() : file), options, parent),
      length_(length) {}

void WatchRun::start() {
    mutableResult().cells.front().status = Status::Running;
    setCurrentCell(0);
    launch(Task::Watch, {.dataset = result().cells.front().spec.dataset, .duration = length_});
}

RunProgress WatchRun::progress() const {
    RunProgress progress{describePresentOf(result())};
    if (length_) {
        progress.fraction = toSeconds(result().cells.front().measured()) / toSeconds(*length_);
    }
    return progress;
}

void WatchRun::onEvent(const Event& event) {
    const auto* sample = std::get_if<WatchSample>(&event);
    if (!sample) {
        return;
    }
    CellResult& cell = mutableResult().cells.front();
    TrialRecord& trial = cell.trials.front();
    const bool wasInWalMode = cell.watch->isInWalMode();
    cell.watch->add(*sample, trial);
    trial.thinBefore(trial.measured - LiveRun::samplesKeptWhole);
    while (trial.measured - trial.points.front().end > LiveRun::samplesKept) {
        trial.points.pop_front();
    }
    if (trial.measured - savedUntil_ >= 1min) {
        savedUntil_ = trial.measured;
        saveThen([] {});
    }
    if (wasInWalMode != cell.watch->isInWalMode()) {
        emit cellsChanged();
    }
}

void WatchRun::onEnded(Task /*task*/, const RunnerProcess::Outcome& outcome) {
    mutableResult().cells.front().trials.front().status = Status::Completed;
    if (const auto* failure = std::get_if<Failed>(&outcome)) {
        giveUp(*failure);
    } else {
        conclude(result().cellsWithFigures() > 0 ? Status::Completed : Status::Cancelled);
    }
}

} // namespace pragmascope
