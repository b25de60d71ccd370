#pragma once

#include "core/runner/trial.h"

namespace pragmascope {

/// How a runner does Task::Measure, which is all that the two of them differ in.
using Measurer = std::function<Done(const TrialSite&)>;

/// What `work` returns, or else what it throws, as a job's Done or Failed.
Event lastEventOf(const std::function<Done()>& work);

/// The runner's whole life: greets, takes one job, does it and reports how it ended. It configures SQLite, so it must
/// come before any other use of the library in the process. With a `refusal`, that is its answer to any job. False
/// if the job failed.
bool serveOneJob(ParentLink& link, const Measurer& measure, const std::string& refusal = {});

} // namespace pragmascope
