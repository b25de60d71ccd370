#pragma once

#include "core/driver/runner_launcher.h"
#include "core/result/result.h"

#include <functional>

namespace pragmascope {

/// Saves a result as it stands, and calls `done` when that is over, whether or not it worked.
using ResultSaver = std::function<void(const Result& result, const std::function<void()>& done)>;

/// Describes how far a run has come, for a progress bar.
struct RunProgress {
    std::string activity;           ///< For example, "Measuring WAL · no writer".
    std::optional<double> fraction; ///< This covers a dataset being built, or else the run. Live play has none.
    std::optional<Duration> timeLeft;
    std::string stage; ///< The stage is for a log, and changes only from one trial to the next.
    bool preparesDataset = false;
};

/// Returns nothing unless a dataset is being built or copied.
std::optional<RunProgress> datasetProgressOf(const Progress& progress);
/// Sets a trial's status from how its runner ended.
void closeTrial(TrialRecord& trial, const RunnerProcess::Outcome& outcome, const Experiment& experiment, Engine engine);

/// Starts runners and assembles their events into a Result. Everything happens on the thread that made the Run, from
/// that thread's event loop. A Run may be started only once.
class Run : public QObject {
    Q_OBJECT

public:
    /// The saver is called after each trial, and once more before `finished`.
    void setSaver(ResultSaver saver) { saver_ = std::move(saver); }
    virtual void start() = 0;
    /// Stops the run and keeps the trials that have completed. `finished` follows.
    void stop();

    /// Asks the running trial, if there is one, to capture new lanes.
    void captureLanes();

    const Result& result() const { return result_; }
    /// Changes what a finished run's result compares, and saves it. See Result::compareAlong.
    void compareAlong(const Key& key, const Value& baseline, const Metric& metric);
    /// Changes how the result's charts look. A run that is going saves that with its next trial.
    void setCharts(ChartChoices charts);
    /// Has a value if the run left its earlier result unchanged: the reason, or an empty text if the user stopped it.
    const std::optional<std::string>& reasonUnchanged() const { return reasonUnchanged_; }
    /// Whether the run failed because a snapshot would have blocked commits. See RunnerOptions::blocking.
    bool needsBlocking() const { return needsBlocking_; }
    /// Returns the cell that is being measured, or else the cell that was measured last.
    std::optional<std::size_t> currentCell() const { return currentCell_; }
    virtual RunProgress progress() const = 0;
    /// Returns 0 while no runner is running.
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
    /// Sets the status of the result and its cells. `onEnded` calls this when there is no more to launch.
    void conclude(Status status);
    /// Ends the whole run, for a failure that every later trial would meet too.
    void giveUp(const Failed& failure);
    /// Finishes the run without concluding or saving the result.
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
