// What ran a result's SQL, and what its crashes lost. Each table has no rows where there is nothing to tell.
#pragma once

#include "core/summaries/summary_table.h"

namespace pragmascope {

/// A row for each line of each different plan, labelled with its engine. Its `cells` name the first cell that had it.
SummaryTable plansTableOf(const Result& result);

/// A row for each program, with its version and build or settings. Its `cells` are empty.
SummaryTable softwareTableOf(const Result& result);

/// A row for each round that ended in a crash.
SummaryTable lossesTableOf(const Result& result);

/// Whether its cells ran on different engines or builds, so that these tables explain its figures.
bool comparesEngines(const Result& result);

/// That the other engines' answers were SQLite's, as a sentence. Empty if none was compared.
std::string describeAgreement(const Result& result);

} // namespace pragmascope
