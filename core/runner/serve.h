#pragma once

#include "core/runner/trial.h"

namespace pragmascope {

/// Performs Task::Measure, which is the only task in which the two runners differ.
using Measurer = std::function<Done(const TrialContext&)>;

/// Runs `work`, and returns its Done, or the Done or Failed that stands for its exception.
Event lastEventOf(const std::function<Done()>& work);

/// Greets the parent, takes one job, does it and reports how it ended. This configures SQLite, so it must come before
/// any other use of the library in the process. A `refusal` is sent as the answer to any job. Returns false if the job
/// failed.
bool serveOneJob(ParentLink& link, const Measurer& measure, const std::string& refusal = {});

} // namespace pragmascope
