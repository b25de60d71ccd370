#pragma once

// Copies a user's database without changing it, and without making its owner's writes fail.
//
// A file that is open in WAL mode goes through SQLite's backup API, where a reader holds no writer up. Any other file
// is copied byte by byte with no lock, since in a rollback mode even a brief one can fail a commit. Such a copy is good
// if the file did not change meanwhile. If it did, further passes mend the copy until one fits between two commits.

#include "core/datasets/job_monitor.h"
#include "core/datasets/original.h"
#include "core/support/errors.h"

namespace pragmascope {

/// Thrown when the file's owner commits so often that a snapshot needs a lock, and blocking was not allowed.
class BlockingNeeded : public InputError {
public:
    using InputError::InputError;
};

/// Writes one committed state of the original to a new file, with no file beside it. The copy keeps the journal mode
/// and the page size. It takes constant memory. Throws InputError, which may be BlockingNeeded.
void takeSnapshot(const Original& original, const std::filesystem::path& target, const JobMonitor& monitor,
                  Blocking blocking);

} // namespace pragmascope
