#pragma once

#include "core/datasets/job_monitor.h"
#include "core/sqlite/connection.h"

namespace pragmascope {

/// Reads tables, indexes and stored settings. Only each table's first rows are read, so it is quick at any size. A
/// table that needs what only its application has gets a `problem`. Throws sqlite::Error for a broken file.
Schema readSchema(sqlite::Connection& connection, const JobMonitor& monitor);

/// Returns "none", "full" or "incremental".
std::string autoVacuumOf(sqlite::Connection& connection);

/// Fills in the rows and the bytes, which reads the whole file. `onGrown` is called after each table.
void countRows(sqlite::Connection& connection, Schema& schema, const JobMonitor& monitor,
               const std::function<void()>& onGrown);

} // namespace pragmascope
