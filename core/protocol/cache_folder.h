#pragma once

// How datasets lie in the cache folder. Runners fill it, and the front end lists and empties it. Beside NAME.sqlite,
// NAME.label says what it is, when it was sealed and, by its own date, when it was last used.

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace pragmascope {

/// $XDG_CACHE_HOME/pragmascope. It need not exist yet. Throws InputError if there is no home either.
std::filesystem::path cacheFolder();

struct CachedDataset {
    std::filesystem::path file;
    std::string label;
    std::int64_t bytes = 0;
    std::chrono::sys_seconds lastUsed;
};

/// The most recently used first.
std::vector<CachedDataset> listCachedDatasets();

/// A trial that uses it goes on. The next builds it again, or fails if it was its run's snapshot of a user's file.
/// Throws std::runtime_error if it stays.
void removeCachedDataset(const std::filesystem::path& file);

/// Declares a finished dataset fit for use. Throws std::runtime_error.
void sealDataset(const std::filesystem::path& file, const std::string& label);
/// False once anything has written to it, such as a `sqlite3` shell: its figures would then be another dataset's.
bool isSealed(const std::filesystem::path& file);
void markAsUsed(const std::filesystem::path& file);

/// Where what has been drawn from a cached dataset's columns may be kept. It goes with the dataset.
std::filesystem::path samplesFolderOf(const std::filesystem::path& file);

} // namespace pragmascope
