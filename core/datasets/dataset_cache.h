#pragma once

#include "core/datasets/job_monitor.h"

#include <filesystem>

namespace pragmascope {

/// The cached file of a dataset, built first if it is missing or cut short. It is never written to again.
///
/// A build happens in a scratch folder and takes the file's name once it is whole and synced. If another process is
/// building a dataset, this waits for it. Throws InputError if a built-in dataset would not fit, or if the user's SQL
/// fails or passes `diskLimit`.
std::filesystem::path cachedDataset(const DatasetSpec& spec, const JobMonitor& monitor,
                                    std::optional<std::int64_t> diskLimit = {});

/// For a user's file: the name of its snapshot, which is taken first unless the spec pins one or there is one of the
/// file as it is now. Throws InputError.
std::string cachedSnapshot(const DatasetSpec& spec, const JobMonitor& monitor);

/// Where what has been drawn from a cached dataset's columns may be kept. It goes with the dataset.
std::filesystem::path samplesFolderOf(const std::filesystem::path& dataset);

bool isCached(const DatasetSpec& spec);

/// What a built-in dataset takes on disk, or somewhat more. Zero for the user's own, whose size nobody knows before.
std::int64_t estimatedBytes(const DatasetSpec& spec);

} // namespace pragmascope
