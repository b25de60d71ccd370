#pragma once

// Builds datasets from the user's SQL, which may be untrusted.

#include "core/datasets/files.h"
#include "core/sqlite/connection.h"

namespace pragmascope {

/// Runs `dataset.sql` or `dataset.script`, guarded, on an empty database that `disk` watches. Throws InputError, with
/// the line, for a statement that SQLite refuses, that passes the disk limit, or that writes nothing for `stallLimit`.
void runScript(sqlite::Connection& connection, const DatasetSpec& spec, const DiskWatch& disk,
               const JobMonitor& monitor, Duration stallLimit = 60s);

} // namespace pragmascope
