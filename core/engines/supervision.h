#pragma once

#include "core/engines/engine.h"

#include <functional>

namespace pragmascope::engines {

/// Runs `work` on another thread, and meanwhile reports `progress` to `monitor`. If the monitor throws, the client's
/// statement is interrupted, and the exception is rethrown once `work` has ended.
void supervise(Client& client, const JobMonitor& monitor, Progress progress, const std::function<void()>& work);

/// Wraps `monitor` so that it also throws InputError, with `subject` and `place`, once a minute has passed. That bounds
/// the time that untrusted SQL can run.
JobMonitor withDeadline(const JobMonitor& monitor, const std::string& subject, const Place& place = {});

} // namespace pragmascope::engines
