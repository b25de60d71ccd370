#pragma once

// Reads what the machine and its processes have used so far. Every figure is a running total, so only differences mean
// anything. Like host.h, this hides Linux-only calls, and a figure that the system does not give is empty.

#include "core/support/time.h"

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <optional>

namespace pragmascope::host {

/// Times are summed over the cores that this process may run on, and advance in steps of 10 ms.
struct CoreTimes {
    int cores = 0;
    Duration idle{};    ///< This includes the time with nothing to do but wait for the disk.
    Duration stolen{};  ///< The hypervisor ran something else, although the core had work.
    Duration counted{}; ///< All the time that the system has booked, which stands still where it keeps no account.
};

std::optional<CoreTimes> coreTimes();

struct ProcessUsage {
    Duration processorTime{};
    std::int64_t bytesRead = 0; ///< Only reads that reached a disk count.
    // The system does not count what a process's writes bring to the disk. Each of these two is an upper bound on it.
    std::int64_t bytesDirtied = 0; ///< One changed byte can count for a whole 2 MiB of the OS cache.
    std::int64_t bytesPassed = 0;  ///< This counts every call of write, on pipes and sockets too.

    ProcessUsage& operator+=(const ProcessUsage& other);
};

/// Leaves out the process's children. A process that has ended, or may not be read, gives zeros.
ProcessUsage usageOf(pid_t process);
/// Includes every process, running or ended, that descends from the main thread of `root`.
std::optional<ProcessUsage> usageOfTree(pid_t root);

struct DiskTraffic {
    std::int64_t bytesRead = 0;
    std::int64_t bytesWritten = 0;
    std::int64_t writes = 0; ///< The number of write requests.
};

/// Reads the block device that holds `path`. File systems such as tmpfs, overlayfs and btrfs name none.
std::optional<DiskTraffic> diskTrafficAt(const std::filesystem::path& path);

/// Unlike Clock, this goes on while the machine is suspended.
Duration timeSinceBoot();

} // namespace pragmascope::host
