#pragma once

// These tables show what a group's totals hide. A cell with nothing to show has no rows.

#include "core/summaries/summary_table.h"

namespace pragmascope {

/// Has a row for each comparison, unless its group was idle in both cells. There are no rows before the first verdict.
SummaryTable verdictsTableOf(const Result& result);

/// Has a row for each pragma that was read back, with every value that it had. The table's `cells` are empty.
SummaryTable pragmasTableOf(const Result& result);

/// Has a row for each operation of a group that mixes several.
SummaryTable operationsTableOf(const Result& result);

/// Has a row for each extended result code and failing step, with how long the failed operations had waited.
SummaryTable errorsTableOf(const Result& result);

/// Has a row for each group whose workers compete for the write lock, with the fewest, median and most commits. Paced
/// or queued workers take turns, so they are left out unless a column of the experiment asks about them.
SummaryTable workersTableOf(const Result& result);

} // namespace pragmascope
