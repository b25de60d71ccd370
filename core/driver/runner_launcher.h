#pragma once

#include "core/driver/runner_process.h"

namespace pragmascope {

/// Makes the runners of one run. It pins the snapshot of each user's file or script, so that all trials see the same
/// data however the original changes, and notes the spare copies that one trial leaves for the next.
class RunnerLauncher {
public:
    explicit RunnerLauncher(RunnerOptions options);

    /// Returns a runner that is not yet started. The launcher listens to the runner, and so must outlive it.
    RunnerProcess* newRunner(Task task, TrialSpec trial, QObject* parent);

    /// Whether a runner has left files behind, which a Task::Inspect removes.
    bool needsSweeping() const { return scratchLeft_ || sparesLeft_; }

private:
    RunnerOptions options_;
    bool scratchLeft_ = false;
    bool sparesLeft_ = false;
};

} // namespace pragmascope
