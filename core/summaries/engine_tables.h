// These tables show what ran a result's SQL, and what its crashes lost. A table with nothing to tell has no rows.
#pragma once

#include "core/summaries/summary_table.h"

namespace pragmascope {

/// Has a row for each line of each different query plan. The table's `cells` name the first cell that had the plan.
SummaryTable plansTableOf(const Result& result);

/// Has a row for each program, with its version and build or settings. The table's `cells` are empty.
SummaryTable softwareTableOf(const Result& result);

/// Has a row for each round that ended in a crash.
SummaryTable lossesTableOf(const Result& result);

/// Says whether a cell ran on another engine, or the cells on different SQLite builds, so that these tables matter.
bool comparesEngines(const Result& result);

/// Returns a sentence saying that the other engines gave the same rows as SQLite, or nothing if none were compared.
std::string describeAgreement(const Result& result);

} // namespace pragmascope
