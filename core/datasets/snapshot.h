#pragma once

#include "core/datasets/job_monitor.h"
#include "core/datasets/original.h"

namespace pragmascope {

/// Copies one committed state of the original, even while another process writes it, into a new file with no file
/// beside it. The copy keeps the journal mode and the page size. It takes constant memory. Throws InputError.
void takeSnapshot(const Original& original, const std::filesystem::path& target, const JobMonitor& monitor);

/// Whether a snapshot already has what the dataset asks for.
bool hasLayout(const std::filesystem::path& snapshot, const DatasetSpec& spec);
/// A copy with that page size and auto-vacuum mode. Throws InputError if SQLite cannot rebuild it.
void rebuildSnapshot(const std::filesystem::path& snapshot, const DatasetSpec& spec,
                     const std::filesystem::path& target, const JobMonitor& monitor);

} // namespace pragmascope
