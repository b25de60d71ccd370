#pragma once

// Describes a dataset to the front end. A user's file is read in place where that is safe, since a snapshot takes long.

#include "core/datasets/job_monitor.h"
#include "core/datasets/original.h"

namespace pragmascope {

/// Gives `use` a read-only connection. False if the file must be recovered first, which only a copy of it may be.
bool readInPlace(const Original& original, const std::function<void(sqlite::Connection&)>& use);

/// `snapshot` is called only if the file cannot be read in place.
Schema schemaOfOriginal(const std::string& file, const std::function<std::filesystem::path()>& snapshot,
                        const JobMonitor& monitor);
Schema schemaOfDataset(const std::filesystem::path& dataset, const JobMonitor& monitor);

/// Reports the schema at once, and again and again as the counts of rows come in.
void surveyDataset(const std::filesystem::path& dataset, const JobMonitor& monitor,
                   const std::function<void(const Schema&)>& report);

} // namespace pragmascope
