#pragma once

// What a group's totals hide. Each table has rows for every cell that has something to show, and none otherwise.

#include "core/summaries/summary_table.h"

namespace pragmascope {

/// A row for each comparison, other than of a group that did nothing in either cell. None until some have a verdict.
SummaryTable verdictsTableOf(const Result& result);

/// A row for each pragma that a group read back, with every value that it had and where. Its `cells` are empty.
SummaryTable pragmasTableOf(const Result& result);

/// A row for each operation of a group that mixes several.
SummaryTable operationsTableOf(const Result& result);

/// A row for each extended code and failing step, with how long the failed operations had waited.
SummaryTable errorsTableOf(const Result& result);

/// A row for each group whose workers compete for the write lock: the commits of the least, middle and most lucky.
/// Paced or queued workers take turns, so they are left out unless a column of the experiment asks about them.
SummaryTable workersTableOf(const Result& result);

} // namespace pragmascope
