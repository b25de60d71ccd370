#pragma once

#include "core/engines/commit_log.h"
#include "core/runner/trial.h"
#include "core/support/child_process.h"

namespace pragmascope::engines {

/// Says whether the checks can tell how many rows a crash lost. The rows are those that built-in operations insert, or
/// failing such an operation, what the experiment's first check counts.
bool canCountLosses(const TrialSpec& trial);
/// Computes the loss from the checks of the restored database. Loss::time is left at zero.
Loss lossIn(const std::vector<Check>& checks);

/// Runs a replicated trial in a child process, which talks to the runner's parent meanwhile. When the trial is over the
/// workers stop, so that what was acknowledged is known exactly, and the child waits with every connection open.
/// Destroying this object kills the child. See ChildProcess for when one can be made.
class CrashingWriter {
public:
    CrashingWriter(const TrialContext& context, const Software& replicator, const GatewayMaker& makeGateway);

    /// Waits for the trial to end, calling `meanwhile` every so often. Rethrows what the trial threw.
    Ending awaitEnd(const std::function<void()>& meanwhile);
    /// Reads what the child had acknowledged. Call this after any ending but Ending::Stopped.
    void collect(OperationSet& acknowledged, CommitLog& commits);

private:
    std::string nextLine(const std::function<void()>& meanwhile);

    const TrialSpec& trial_;
    ChildProcess process_;
};

} // namespace pragmascope::engines
