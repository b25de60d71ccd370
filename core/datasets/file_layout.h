#pragma once

// The page size and the auto-vacuum mode of a snapshot, which only rebuilding the file can change.

#include "core/datasets/job_monitor.h"

#include <filesystem>

namespace pragmascope {

/// Whether a snapshot already has what the dataset asks for.
bool hasLayout(const std::filesystem::path& snapshot, const DatasetSpec& spec);
/// A copy with that page size and auto-vacuum mode. Throws InputError if SQLite cannot rebuild it.
void rebuildSnapshot(const std::filesystem::path& snapshot, const DatasetSpec& spec,
                     const std::filesystem::path& target, const JobMonitor& monitor);

} // namespace pragmascope
