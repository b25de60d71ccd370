#pragma once

#include "core/engines/commit_log.h"
#include "core/runner/trial.h"
#include "core/support/child_process.h"

namespace pragmascope::engines {

/// Whether the rows that a crash lost can be told from the checks. They are those that built-in operations insert, or
/// failing such an operation, what the experiment's first check counts.
bool canCountLosses(const TrialSpec& trial);
/// From the checks of the restored database. Its time is left at zero.
Loss lossIn(const std::vector<Check>& checks);

/// A replicated trial in a process of its own, which talks to the runner's parent meanwhile. When the trial is over
/// its workers stop, so that what was acknowledged is known exactly, and it waits to be killed with every connection
/// open. Destroying this kills it. See ChildProcess for when it can be made.
class CrashingWriter {
public:
    CrashingWriter(const TrialSite& site, const Software& replicator, const GatewayMaker& makeGateway);

    /// Calls `meanwhile` every so often. What the trial threw is thrown again.
    Ending awaitEnd(const std::function<void()>& meanwhile);
    /// After any end but Ending::Stopped.
    void collect(OperationSet& acknowledged, CommitLog& commits);

private:
    std::string nextLine(const std::function<void()>& meanwhile);

    const TrialSpec& trial_;
    ChildProcess process_;
};

} // namespace pragmascope::engines
