#pragma once

#include "core/starter_workload/starter.h"

namespace pragmascope {

/// Gives an experiment without groups a load that reproduces the problem, which must not be None. It adds no operation.
/// Throws InputError if the proposals are not enough for that.
void addLoadThatReproduces(ReportedProblem problem, const Proposals& proposals, Experiment& experiment);

} // namespace pragmascope
