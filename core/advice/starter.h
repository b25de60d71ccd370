#pragma once

#include "core/advice/proposals.h"
#include "core/experiment/experiment.h"

#include <array>

namespace pragmascope {

/// What the user is seeing in production.
enum class Complaint { None, LockedAtOnce, LockedAfterTimeout, GrowingWal, SlowReads };

struct ComplaintName {
    Complaint complaint;
    const char* id;
    const char* title;
};
inline constexpr std::array complaintNames{
    ComplaintName{Complaint::None, "none", "No"},
    ComplaintName{Complaint::LockedAtOnce, "locked-at-once", "Locked at once"},
    ComplaintName{Complaint::LockedAfterTimeout, "locked-after-timeout", "Locked after the timeout"},
    ComplaintName{Complaint::GrowingWal, "growing-wal", "A growing WAL"},
    ComplaintName{Complaint::SlowReads, "slow-reads", "Slow reads"}};

/// Readers and a writer that run without errors, or a load that is shaped to reproduce the complaint. `source` names
/// the dataset, and the proposals are those that worked. Throws InputError if they are not enough for it.
Experiment starterFor(const Assignment& source, const Proposals& proposals, Complaint complaint);

} // namespace pragmascope
