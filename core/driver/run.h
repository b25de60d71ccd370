#pragma once

#include "core/driver/runner_launcher.h"
#include "core/result/result.h"

#include <functional>

namespace pragmascope {

/// Saves a result as it stands, and calls `done` when that is over, whether or not it worked.
using ResultSaver = std::function<void(const Result& result, const std::function<void()>& done)>;

/// Where a run stands, for a progress bar.
struct RunProgress {
    std::string activity;           ///< "Building the dataset", "Measuring WAL · 1k/s".
    std::optional<double> fraction; ///< Of the dataset while it is built, then of the whole run. Empty if open-ended.
    std::optional<Duration> timeLeft;
    std::string stage; ///< For a log: it changes only from one trial to the next.
};

/// Empty unless a dataset is being made.
std::optional<RunProgress> datasetProgressOf(const Progress& progress);
/// Sets a trial's status from how its runner ended.
void closeTrial(TrialRecord& trial, const RunnerProcess::Outcome& outcome, const Experiment& experiment, Engine engine);

/// Starts runners and assembles their events into a Result. Everything happens on the thread that made it, from its
/// event loop. Start it once.
class Run : public QObject {
    Q_OBJECT

public:
    /// It is called after each trial, and once more before `finished`.
    void setSaver(ResultSaver saver) { saver_ = std::move(saver); }
    virtual void start() = 0;
    /// Keeps what has been completed. `finished` follows.
    void stop();

    /// Asks the trial in flight, if there is one, for new lanes.
    void captureLanes();

    const Result& result() const { return result_; }
    /// Once it has finished. See Result::compareAlong.
    void compareAlong(const Key& key, const Value& baseline);
    /// Set if it finished without changing the result that it was given: why, or nothing if it was stopped.
    const std::optional<std::string>& reasonUnchanged() const { return reasonUnchanged_; }
    /// It ended because a snapshot could not be taken without blocking. See RunnerOptions::blocking.
    bool needsBlocking() const { return needsBlocking_; }
    /// The cell being measured, or the last that was.
    std::optional<std::size_t> currentCell() const { return currentCell_; }
    virtual RunProgress progress() const = 0;
    /// Of the runner at work, or 0.
    qint64 runnerProcessId() const { return runner_ ? runner_->processId() : 0; }

signals:
    /// The progress changed, or a sample arrived.
    void advanced();
    /// A cell's figures or the list of cells changed.
    void cellsChanged();
    /// The result is final, and no runner or scratch file is left.
    void finished();

protected:
    Run(Result result, RunnerOptions options, QObject* parent);

    void launch(Task task, const TrialSpec& trial);
    /// Called from `onEnded` when no more is to be launched. Sets the status of the result and its cells.
    void conclude(Status status);
    /// Ends the whole run over something that no later trial would escape.
    void giveUp(const Failed& failure);
    /// Finishes with nothing to conclude or keep.
    void abandon(std::string reason);
    void saveThen(std::function<void()> next);
    virtual void onEvent(const Event& event) = 0;
    virtual void onEnded(Task task, const RunnerProcess::Outcome& outcome) = 0;

    Result& mutableResult() { return result_; }
    void setCurrentCell(std::size_t cell) { currentCell_ = cell; }
    RunnerProcess* runner() const { return runner_; }
    bool stopping() const { return stopping_; }
    const Progress& phase() const { return phase_; }

private:
    void publish(Status status);

    Result result_;
    RunnerLauncher launcher_;
    ResultSaver saver_;
    std::optional<std::string> reasonUnchanged_;
    RunnerProcess* runner_ = nullptr;
    std::optional<std::size_t> currentCell_;
    Progress phase_;
    bool stopping_ = false;
    bool needsBlocking_ = false;
};

} // namespace pragmascope
