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

/// What the user has said about the application. A text is as typed, and is empty if nothing was said.
struct StatedLoad {
    ReportedProblem problem = ReportedProblem::None;
    std::optional<Profile> profile{};
    std::string processes{};
    std::string threads{};
    std::string rate{};
};

struct Starter {
    Experiment experiment;
    /// Whole sentences on where the load came from, and what nobody stated. The experiment's `about` has them too.
    std::vector<std::string> assumptions;
};

/// Makes an experiment whose workers all run the whole mix, or run as recorded, or reproduce a problem. `source` names
/// the dataset, and `proposals` are those that worked. Throws InputError if they are not enough for the experiment.
Starter starterFor(const Assignment& source, const Proposals& proposals, const StatedLoad& load);

} // namespace pragmascope
