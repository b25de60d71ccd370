#pragma once

// The layout of the dataset cache. Runners fill the cache, and the front end lists and empties it. Beside each
// NAME.sqlite, NAME.label holds the dataset's seal and description, and the label's date is that of the last use.

#include "core/protocol/trial_spec.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace pragmascope {

/// Returns $XDG_CACHE_HOME/pragmascope, which need not exist yet. Throws InputError if HOME is not set either.
std::filesystem::path cacheFolder();

/// Completes the name of a dataset's file with the pragmas that shape the file.
std::string cacheFileName(std::string stem, const DatasetSpec& spec);
std::string cacheFileNameOfBuiltIn(const DatasetSpec& spec);

struct CachedDataset {
    std::filesystem::path file;
    std::string label;
    std::int64_t bytes = 0;
    std::chrono::sys_seconds lastUsed;
};

/// Lists the most recently used dataset first.
std::vector<CachedDataset> listCachedDatasets();

/// A trial that is using the dataset goes on. The next trial builds it again, or fails if it was the run's snapshot of
/// a user's file. Throws std::runtime_error if the file cannot be deleted.
void removeCachedDataset(const std::filesystem::path& file);

/// Declares a finished dataset fit for use. Throws std::runtime_error.
void sealDataset(const std::filesystem::path& file, const std::string& label);
/// Returns false once anything, such as a `sqlite3` shell, has written to the dataset since it was sealed.
bool isSealed(const std::filesystem::path& file);
void markAsUsed(const std::filesystem::path& file);

/// Returns the folder for values sampled from a cached dataset's columns. It is deleted with the dataset.
std::filesystem::path samplesFolderOf(const std::filesystem::path& file);

} // namespace pragmascope
