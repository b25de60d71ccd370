#pragma once

// Datasets made from the user's SQL, which may be a stranger's.

#include "core/datasets/files.h"
#include "core/sqlite/connection.h"

namespace pragmascope {

/// `dataset.sql`, or the text of `dataset.script` as people save it. Throws InputError.
Sql scriptOf(const DatasetSpec& spec);

/// Runs it, guarded, on an empty database that `disk` watches. Throws InputError, with the line, for a statement that
/// SQLite refuses, that passes the disk limit, or that writes nothing for `patience`.
void runScript(sqlite::Connection& connection, const Sql& script, const DiskWatch& disk, const JobMonitor& monitor,
               Duration patience = 60s);

} // namespace pragmascope
