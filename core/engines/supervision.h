#pragma once

#include "core/engines/engine.h"

#include <functional>

namespace pragmascope::engines {

/// Runs `work` on another thread, and meanwhile tells `monitor` of `progress`. If that throws, the client's statement
/// is interrupted, and the exception is thrown on once `work` has ended.
void supervise(Client& client, const JobMonitor& monitor, Progress progress, const std::function<void()>& work);

/// `monitor`, which from now on also throws InputError once SQL that may be a stranger's has run for too long. The
/// message has `subject` and `place`.
JobMonitor withDeadline(const JobMonitor& monitor, const std::string& subject, const Place& place = {});

} // namespace pragmascope::engines
