#pragma once

#include "core/protocol/operation_spec.h"
#include "core/protocol/schema.h"
#include "core/sqlite/connection.h"

#include <span>

namespace pragmascope {

/// Returns SQLite's query plan for one statement, with the work of triggers and foreign-key actions, which EXPLAIN
/// QUERY PLAN usually leaves out. Each of those has a line of its own, with its steps below. Throws sqlite::Error.
std::vector<Attempt::PlanLine> planOf(sqlite::Connection& connection, const std::string& sql);

/// Puts a text of the same form in place of each parameter that is the pattern of a LIKE or GLOB. SQLite plans such a
/// statement anew for the bound value, since an index serves only a pattern that begins with no wildcard.
std::string withPatternsWrittenOut(const std::string& sql, std::span<const ParameterSpec> parameters);

/// Says whether a statement reads or writes a virtual table, itself or through a trigger. Throws sqlite::Error.
bool usesVirtualTables(sqlite::Connection& connection, const std::string& sql);

/// Opens a database in memory with the tables, indexes, views, triggers and statistics of `original`, and no rows.
/// Whatever this SQLite cannot create is left out.
sqlite::Connection emptyCopyOf(sqlite::Connection& original);

} // namespace pragmascope
