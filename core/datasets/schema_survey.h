#pragma once

// Describes a dataset to the front end. A user's file is read in place where that is safe, since a snapshot takes long.

#include "core/datasets/job_monitor.h"

#include <filesystem>

namespace pragmascope {

/// Reads the schema of a user's file. `snapshot` is called only if the file cannot be read in place.
Schema schemaOfOriginal(const std::string& file, const std::function<std::filesystem::path()>& snapshot,
                        const JobMonitor& monitor);
Schema schemaOfDataset(const std::filesystem::path& dataset, const JobMonitor& monitor);

/// Reports the schema at once, and again and again as the counts of rows come in.
void surveyDataset(const std::filesystem::path& dataset, const JobMonitor& monitor,
                   const std::function<void(const Schema&)>& report);

} // namespace pragmascope
