#pragma once

#include "core/driver/runner_process.h"
#include "core/experiment/experiment.h"

namespace pragmascope {

/// Has a runner prepare every statement of an experiment against each of its datasets, and measures nothing. It takes
/// moments, unless a dataset must first be built from the user's SQL.
class SqlVetting : public QObject {
    Q_OBJECT

public:
    /// Starts at once. `experiment` is valid.
    SqlVetting(const Experiment& experiment, RunnerOptions options, QObject* parent = nullptr);

    /// Cancels the vetting without waiting for the runner, which the destructor would do. The object then reports
    /// nothing, and deletes itself once its runner is gone. Do not call this after `ended`.
    void abandon();

signals:
    /// This is emitted once, from the event loop. A failure names the operation, its line and SQLite's message.
    void ended(const pragmascope::RunnerProcess::Outcome& outcome);

private:
    void vetNext();

    RunnerOptions options_;
    std::vector<TrialSpec> remaining_;
    RunnerProcess* runner_ = nullptr;
};

} // namespace pragmascope
