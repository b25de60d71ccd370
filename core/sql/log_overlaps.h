#pragma once

// Finds the transactions of workers whose statements a log mixes without saying whose they are.

#include "core/sql/log_steps.h"

namespace pragmascope {

/// Whether a BEGIN comes inside a transaction, or an end outside one. The log may start inside a transaction.
bool hasOverlaps(const WorkerSteps& steps);

/// Whether a read that also runs alone turns up at varying places in what is otherwise one transaction. Where each
/// transaction waits for the write lock before it is logged, this is the only sign of other workers.
bool hasStrayReads(std::span<const WorkerSteps> workers);

struct UnmixedSteps {
    std::vector<StepGroup> groups;
    std::int64_t transactions = 0; ///< Counts the BEGINs.
    std::int64_t recognised = 0;   ///< Counts those that were given a transaction. The other queries stand alone.
};

/// Every transaction in the result is one that the log shows, values and all, with nothing else between its BEGIN and
/// its end. Where a transaction overlapped with others, such an example stands in for it.
UnmixedSteps unmix(std::span<const WorkerSteps> workers);

} // namespace pragmascope
