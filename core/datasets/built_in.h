#pragma once

// Generates the built-in datasets.

#include "core/datasets/builder.h"

namespace pragmascope {

/// Fills an empty database with the dataset that `spec` names. The rows depend on the scale and the seed alone.
/// Throws InputError for an unknown name.
void generateBuiltIn(sqlite::Connection& connection, const DatasetSpec& spec, const JobMonitor& monitor);

/// Fills an empty database with a small social network: users, their posts, who follows whom, and likes.
/// The rows depend on the scale and the seed alone. `rowsPerInsert` changes only the speed.
void generateChirp(sqlite::Connection& connection, const DatasetSpec& spec, const JobMonitor& monitor,
                   int rowsPerInsert = usualRowsPerInsert);

} // namespace pragmascope
