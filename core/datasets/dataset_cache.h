#pragma once

#include "core/datasets/job_monitor.h"

#include <filesystem>

namespace pragmascope {

/// Returns the cached file of a dataset, and builds it first if it is missing, was cut short or has been written to.
///
/// A build happens in a scratch folder and takes the file's name once it is whole and synced. If another process is
/// building a dataset, this waits for it. Throws InputError if a built-in dataset would not fit, or if the user's SQL
/// fails or passes `diskLimit`.
std::filesystem::path cachedDataset(const DatasetSpec& spec, const JobMonitor& monitor,
                                    std::optional<std::int64_t> diskLimit = {});

/// Returns the DatasetSpec::snapshot that pins a run's trials to the same data, or "" if the data cannot change. A
/// user's file is copied first, unless the spec pins a snapshot or its present state is cached. Throws InputError.
std::string cachedSnapshot(const DatasetSpec& spec, const JobMonitor& monitor, Blocking blocking = Blocking::Refused);

bool isCached(const DatasetSpec& spec);

/// Returns a built-in dataset's size on disk or somewhat more, and zero for a user's dataset, whose size is unknown.
std::int64_t estimatedBytes(const DatasetSpec& spec);

} // namespace pragmascope
