#pragma once

// What a group's totals hide. Each table has rows for every cell that has something to show, and none otherwise.

#include "core/result/summary_table.h"

namespace pragmascope {

/// A row for each operation of a group that mixes several.
SummaryTable operationsTableOf(const Result& result);

/// A row for each extended code and failing step, with how long the failed operations had waited.
SummaryTable errorsTableOf(const Result& result);

/// A row for each group with several workers that writes: the commits of its least, middle and most lucky worker.
SummaryTable workersTableOf(const Result& result);

} // namespace pragmascope
