// A runner on another machine, behind the user's own ssh. The pipe and its messages are the same.
#pragma once

#include "core/driver/runner_command.h"

namespace pragmascope {

/// The runner is looked for by its name: in ~/.local/lib/pragmascope, on the PATH, and where it lies on this machine.
void startThroughSsh(QProcess& ssh, const std::string& host, const RunnerCommand& command);

Failed failureToStartSsh(const QProcess& ssh);

/// For an ssh that ended without the runner's last word. `greeted` is whether the runner had said its first.
Failed explainRemoteEnd(QProcess& ssh, const RunnerOptions& options, bool greeted);

std::string explainRemoteMismatch(const RunnerOptions& options, int protocol);

} // namespace pragmascope
