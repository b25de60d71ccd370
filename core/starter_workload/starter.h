#pragma once

#include "core/experiment/experiment.h"
#include "core/starter_workload/proposals.h"

#include <array>

namespace pragmascope {

/// Names the problem that the user is seeing in production.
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

/// Makes an experiment whose readers and writer run without errors, or whose load reproduces `problem`. `source` names
/// the dataset, and `proposals` are those that worked. Throws InputError if they are not enough for the experiment.
Experiment starterFor(const Assignment& source, const Proposals& proposals, ReportedProblem problem);

} // namespace pragmascope
