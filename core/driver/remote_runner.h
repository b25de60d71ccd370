// Starts a runner on another machine through the user's own ssh. The messages are the same as for a local runner.
#pragma once

#include "core/driver/runner_command.h"

namespace pragmascope {

/// The runner is looked for by its name: in ~/.local/lib/pragmascope, on the PATH, and where it lies on this machine.
void startThroughSsh(QProcess& ssh, const std::string& host, const RunnerCommand& command);

Failed failureToStartSsh(const QProcess& ssh);

/// Explains an ssh that ended before the runner sent Done or Failed. `greeted` is whether the runner had sent Hello.
Failed explainRemoteEnd(QProcess& ssh, const RunnerOptions& options, bool greeted);

std::string explainRemoteMismatch(const RunnerOptions& options, int protocol);

} // namespace pragmascope
