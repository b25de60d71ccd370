#pragma once

#include "core/experiment/experiment.h"
#include "core/starter_workload/proposals.h"

#include <array>

namespace pragmascope {

/// What the user is seeing in production.
enum class ReportedProblem { None, LockedAtOnce, LockedAfterTimeout, GrowingWal, SlowReads };

struct ProblemName {
    ReportedProblem problem;
    const char* id;
    const char* title;
};
inline constexpr std::array problemNames{
    ProblemName{ReportedProblem::None, "none", "No"},
    ProblemName{ReportedProblem::LockedAtOnce, "locked-at-once", "Locked at once"},
    ProblemName{ReportedProblem::LockedAfterTimeout, "locked-after-timeout", "Locked after the timeout"},
    ProblemName{ReportedProblem::GrowingWal, "growing-wal", "A growing WAL"},
    ProblemName{ReportedProblem::SlowReads, "slow-reads", "Slow reads"}};

/// Readers and a writer that run without errors, or a load that is shaped to reproduce the complaint. `source` names
/// the dataset, and the proposals are those that worked. Throws InputError if they are not enough for it.
Experiment starterFor(const Assignment& source, const Proposals& proposals, ReportedProblem problem);

} // namespace pragmascope
