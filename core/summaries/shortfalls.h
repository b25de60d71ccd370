#pragma once

// Says where a group did not do the work that it was given. The cell must have figures.

#include "core/result/result.h"

namespace pragmascope {

/// Returns the rate of a paced group that fell behind its pace by more than 5%, and otherwise nothing.
std::optional<double> rateReachedBy(const CellResult& cell, std::size_t group);

/// Returns a clause such as "33% of the writes of the app failed with SQLITE_BUSY", or nothing if at most 5% failed.
/// With `operation`, only that part of the group's mix counts.
std::string describeFailures(const Result& result, const CellResult& cell, std::size_t group,
                             const std::string& operation = {});

/// Returns a clause on why no operation of a metric's group succeeded: it was off, all failed, or none finished.
std::string describeNoSuccess(const Result& result, const CellResult& cell, const Metric& metric);

} // namespace pragmascope
