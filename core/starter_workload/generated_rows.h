#pragma once

// Makes up rows for empty tables, on which every query would look free.

#include "core/starter_workload/proposals.h"

namespace pragmascope {

constexpr std::int64_t generatedRows = 5000;

/// Gives the proposals a setup that fills those of the tables that are empty, and the empty tables that they refer to.
/// Returns the schema as it will then be. Each filled table gets a spare proposal, which shows whether it took rows.
Schema withGeneratedRows(Schema schema, const std::vector<std::string>& tables, Proposals& proposals);

std::string queryForAnyRowOf(const std::string& table);

} // namespace pragmascope
