#pragma once

// Watches a database that other programs are using. It takes no lock, runs no SQL, creates no file and writes no byte.
//
// Asking the kernel for one holder of each lock costs microseconds, and is done about every `watchInterval`. The full
// list of holders makes every lock call on the machine wait for a moment, so it is read only once a sample.

#include "core/protocol/watch_sample.h"

#include <filesystem>
#include <functional>

namespace pragmascope {

struct WatchRequest {
    std::filesystem::path database;
    std::optional<Duration> length;            ///< Without a length, the watch goes on until `sleepUntil` ends it.
    std::function<bool(TimePoint)> sleepUntil; ///< This returns false to end the watch.
    std::function<void(const WatchSample&)> send;
};

/// Blocks the calling thread. Throws InputError if the file is no database, or never came to exist.
void watchDatabase(const WatchRequest& request);

} // namespace pragmascope
