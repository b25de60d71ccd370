#include "core/driver/run.h"

#include "core/support/format.h"

#include <QPointer>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace pragmascope {
namespace {

std::string describe(const Check& failed, Engine engine, const Experiment& experiment) {
    if (failed.table.empty()) {
        return fmt::format("the check \"{}\" grew by {}, but \"{}\" succeeded {}. A statement that changes no row "
                           "succeeds too, and another operation may change what is checked",
                           failed.name, formatCount(failed.found),
                           std::ranges::find(experiment.checks, failed.name, &CheckSpec::name)->growsBy,
                           formatTimes(failed.acknowledged));
    }
    const bool lost = failed.found < failed.acknowledged && engine == Engine::Sqlite;
    return fmt::format(
        "{} acknowledged {} new rows in {}, but the table grew by {}{}", nameOf(engine),
        formatCount(failed.acknowledged), failed.table, formatCount(failed.found),
        lost ? ". If several connections wrote in WAL mode, this may be a rare race in SQLite before 3.51.3" : "");
}

} // namespace

Run::Run(Result result, RunnerOptions options, QObject* parent)
    : QObject(parent), result_(std::move(result)), launcher_(options) {
    if (result_.status == Status::Pending) {
        result_.environment.host = std::move(options.host); // An error may name the host before any runner answers.
        result_.startedAt = wallTimeNow();
    }
}

void Run::compareAlong(const Key& key, const Value& baseline, const Metric& metric) {
    result_.compareAlong(key, baseline, metric);
    saveThen([] {});
}

void Run::setCharts(ChartChoices charts) {
    result_.charts = std::move(charts);
    if (isOver(result_.status)) {
        saveThen([] {});
    }
}

void Run::saveThen(std::function<void()> next) {
    if (!saver_) {
        next();
        return;
    }
    saver_(result_, [alive = QPointer(this), next = std::move(next)] {
        if (alive) {
            next();
        }
    });
}

void Run::abandon(std::string reason) {
    reasonUnchanged_ = std::move(reason);
    emit cellsChanged();
    emit finished();
}

void Run::stop() {
    stopping_ = true;
    if (runner_) {
        runner_->stop();
        emit advanced();
    }
}

void Run::captureLanes() {
    if (runner_ &&
        (phase_.phase == Phase::Measuring || phase_.phase == Phase::WarmingUp || phase_.phase == Phase::Paused)) {
        runner_->send(Control::Capture);
    }
}

void Run::launch(Task task, const TrialSpec& trial) {
    result_.status = Status::Running;
    phase_ = {};
    runner_ = launcher_.newRunner(task, trial, this);
    connect(runner_, &RunnerProcess::received, this, [this, task](const Event& event) {
        // A trial's runner may use another SQLite library, which belongs in the trial's record and not here.
        if (const auto* machine = std::get_if<Environment>(&event); machine && task != Task::Measure) {
            result_.environment = *machine;
        } else if (const auto* progress = std::get_if<Progress>(&event)) {
            phase_ = *progress;
        }
        onEvent(event);
        emit advanced();
    });
    connect(runner_, &RunnerProcess::ended, this, [this, task](const RunnerProcess::Outcome& outcome) {
        std::exchange(runner_, nullptr)->deleteLater();
        onEnded(task, outcome);
    });
    runner_->start();
}

void Run::conclude(Status status) {
    if (!launcher_.needsSweeping()) {
        publish(status);
        return;
    }
    RunnerProcess* sweeper = launcher_.newRunner(Task::Inspect, {}, this);
    connect(sweeper, &RunnerProcess::ended, this, [this, status] { publish(status); });
    sweeper->start();
}

void Run::giveUp(const Failed& failure) {
    result_.error = failure.message.text();
    result_.refused = failure.badInput;
    needsBlocking_ = failure.needsBlocking;
    conclude(Status::Failed);
}

void Run::publish(Status status) {
    result_.conclude(status);
    emit cellsChanged();
    saveThen([this] { emit finished(); });
}

void closeTrial(TrialRecord& trial, const RunnerProcess::Outcome& outcome, const Experiment& experiment,
                Engine engine) {
    const auto* done = std::get_if<Done>(&outcome);
    if (!done) {
        trial.status = Status::Failed;
        trial.error = std::get<Failed>(outcome).message.text();
        return;
    }
    trial.status = done->ending == Ending::Stopped ? Status::Cancelled : Status::Completed;
    trial.reachedDiskLimit = done->ending == Ending::DiskLimit;
    trial.checks = done->checks;
    trial.loss = done->loss;
    if (const auto failed = std::ranges::find(trial.checks, false, &Check::passed); failed != trial.checks.end()) {
        trial.status = Status::Failed;
        trial.error = describe(*failed, engine, experiment);
    }
}

std::optional<RunProgress> datasetProgressOf(const Progress& progress) {
    const auto doing = [](const std::string& activity, std::optional<double> fraction) {
        return RunProgress{activity, fraction, {}, activity, true};
    };
    switch (progress.phase) {
    case Phase::Building:
        return doing("Building the dataset", progress.fraction);
    case Phase::Snapshotting:
        return doing("Taking a snapshot", progress.fraction);
    case Phase::WaitingForAPause:
        return doing("Waiting for a pause in the application's commits", {});
    case Phase::SnapshottingAndBlocking:
        return doing("Finishing the snapshot while the application's commits wait", progress.fraction);
    case Phase::WaitingForDataset:
        return doing("Waiting for another copy of Pragmascope to build the dataset", {});
    default:
        return std::nullopt;
    }
}

} // namespace pragmascope
