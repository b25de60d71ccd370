#pragma once

#include "core/driver/runner_process.h"

namespace pragmascope {

/// What the runners of one run have in common: the state of each user's file or script, so that all trials see the same
/// data however the original changes, and the spare copies that one trial leaves for the next.
class RunnerLauncher {
public:
    explicit RunnerLauncher(RunnerOptions options);

    /// Not yet started. What it tells of snapshots and spares is noted here, so this must outlive it.
    RunnerProcess* newRunner(Task task, TrialSpec trial, QObject* parent);

    /// Whether a runner has left files behind, which a Task::Inspect removes.
    bool needsSweeping() const { return scratchLeft_ || sparesLeft_; }

private:
    RunnerOptions options_;
    bool scratchLeft_ = false;
    bool sparesLeft_ = false;
};

} // namespace pragmascope
