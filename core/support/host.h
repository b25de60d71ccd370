#pragma once

// Every Linux-only call of the project is behind this header. Where one is missing, its figure is empty.

#include "core/support/time.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace pragmascope::host {

/// The cores that this process may run on.
int cores();
std::string cpuModel();
std::string kernel();
std::int64_t memoryBytes();

/// The type of the file system that holds an existing path, such as "ext4".
std::string filesystemOf(const std::filesystem::path& path);

/// How long the calling thread has been ready to run with no core free, since it began.
std::optional<Duration> coreWaitOfThisThread();

/// Asks that the calling thread's sleeps end on time. Linux adds 50 µs by default, which a paced group would report
/// as SQLite's latency.
void wakeThisThreadPunctually();

/// Each connection takes two descriptors, and the usual soft limit is 1,024.
void raiseOpenFileLimit();

} // namespace pragmascope::host
