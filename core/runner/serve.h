#pragma once

#include "core/runner/parent_link.h"

namespace pragmascope {

/// The runner's whole life: greets, takes one job, does it and reports how it ended. It configures SQLite, so it must
/// come before any other use of the library in the process. False if the job failed.
bool serveOneJob(ParentLink& link);

} // namespace pragmascope
