#pragma once

// The page size and the auto-vacuum mode of a snapshot, which only rebuilding the file can change.

#include "core/datasets/job_monitor.h"

#include <filesystem>

namespace pragmascope {

/// Says whether a snapshot already has the page size and auto-vacuum mode that `spec` asks for.
bool hasLayout(const std::filesystem::path& snapshot, const DatasetSpec& spec);
/// Writes a copy with the page size and auto-vacuum mode of `spec`. Throws InputError if SQLite cannot rebuild it.
void rebuildSnapshot(const std::filesystem::path& snapshot, const DatasetSpec& spec,
                     const std::filesystem::path& target, const JobMonitor& monitor);

} // namespace pragmascope
