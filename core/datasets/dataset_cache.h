#pragma once

#include "core/datasets/job_monitor.h"

#include <filesystem>

namespace pragmascope {

/// The cached file of a dataset, built first if it is missing or cut short. It is only ever copied, never opened.
///
/// A build happens in a scratch folder and takes the file's name once it is whole and synced. If another process is
/// building the same dataset, this waits for it. Throws InputError if the dataset would not fit.
std::filesystem::path cachedDataset(const DatasetSpec& spec, const JobMonitor& monitor);

bool isCached(const DatasetSpec& spec);

/// What the dataset takes on disk, or somewhat more.
std::int64_t estimatedBytes(const DatasetSpec& spec);

} // namespace pragmascope
