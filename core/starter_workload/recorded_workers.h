#pragma once

// Finds when a recorded application was at work, and which of its threads did the same kind of work.

#include "core/starter_workload/recorded_transactions.h"

namespace pragmascope {

using TransactionList = std::vector<const RecordedTransaction*>;

struct BusyStretch {
    TransactionList transactions;
    Duration length{}; ///< Lulls of several seconds are left out.
};

/// Leaves out the quiet time before and after the load, and the start-up that lies in it.
BusyStretch busyStretchOf(const std::vector<RecordedTransaction>& all);

/// Returns the transactions of each kind of worker, the busiest first. Workers that ran no query are left out.
std::vector<TransactionList> byKindOfWorker(const TransactionList& transactions);

/// Fills in how many processes, threads and connections the workers had at one time.
void countWorkers(const TransactionList& transactions, RecordedGroup& group);

/// Whether the workers open a connection for each request.
bool connectsForEachRequest(const TransactionList& transactions, const RecordedGroup& group);

/// Returns the mean processor time that a thread spent between two of its transactions, once it had warmed up.
/// The transactions must be in the order in which they began.
Duration workBetween(const TransactionList& transactions);

/// Returns the total length of the transactions, without the rare long waits for a lock, which are no sign of load.
Duration timeInside(const TransactionList& transactions);

} // namespace pragmascope
