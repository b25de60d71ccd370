#pragma once

// Finds the transactions of workers whose statements a log mixes without saying whose they are.

#include "core/sql/log_steps.h"

namespace pragmascope {

/// Whether a BEGIN comes inside a transaction, or an end outside one. The log may start inside a transaction.
bool hasOverlaps(const WorkerSteps& steps);

/// Whether reads that also run alone come and go in what are otherwise the same transactions. Where each transaction
/// waits for the write lock before it is logged, this is the only sign of other workers.
bool hasStrayReads(std::span<const WorkerSteps> workers);

struct UnmixedSteps {
    std::vector<StepGroup> groups;
    std::int64_t transactions = 0;   ///< Counts those that write.
    std::int64_t doubtfulWrites = 0; ///< These stand alone, though some transaction was open when they ran.
};

/// Every transaction in the result is one that the log shows, values and all, with nothing else between its BEGIN and
/// its end. Where a transaction overlapped with others, such an example stands in for it.
UnmixedSteps unmix(std::span<const WorkerSteps> workers);

} // namespace pragmascope
