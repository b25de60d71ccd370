#pragma once

#include "core/datasets/job_monitor.h"

#include <filesystem>

namespace pragmascope {

/// The cached file of a dataset, built first if it is missing, or was cut short or written to since.
///
/// A build happens in a scratch folder and takes the file's name once it is whole and synced. If another process is
/// building a dataset, this waits for it. Throws InputError if a built-in dataset would not fit, or if the user's SQL
/// fails or passes `diskLimit`.
std::filesystem::path cachedDataset(const DatasetSpec& spec, const JobMonitor& monitor,
                                    std::optional<std::int64_t> diskLimit = {});

/// What pins a run's trials to the same data: see DatasetSpec::snapshot. Empty where nothing can change. A user's
/// file is copied first, unless the spec pins a snapshot or there is one of the file as it is now. Throws InputError.
std::string cachedSnapshot(const DatasetSpec& spec, const JobMonitor& monitor, Blocking blocking = Blocking::Refused);

bool isCached(const DatasetSpec& spec);

/// What a built-in dataset takes on disk, or somewhat more. Zero for the user's own, whose size nobody knows before.
std::int64_t estimatedBytes(const DatasetSpec& spec);

} // namespace pragmascope
