#pragma once

#include "core/datasets/job_monitor.h"
#include "core/sqlite/connection.h"

namespace pragmascope {

/// Raise when the same seed would give other rows, so that cached files are not mistaken for the new ones.
constexpr int chirpVersion = 1;
/// Slightly more than the file's size at scale 1.
constexpr std::int64_t chirpBytesAtFullScale = 340'000'000;

/// Fills an empty database with a small social network: users, their posts, who follows whom, and likes.
/// The rows depend on the scale and the seed alone. `rowsPerInsert` changes only the speed.
void generateChirp(sqlite::Connection& connection, const DatasetSpec& spec, const JobMonitor& monitor,
                   int rowsPerInsert = 200);

} // namespace pragmascope
