#pragma once

// Looks at other processes and their file locks, and takes no lock itself. Like host.h, this hides Linux-only calls.

#include "core/support/host.h"

#include <vector>

namespace pragmascope::host {

/// A process of another container has no id here, and neither has a lock that belongs to a descriptor.
constexpr pid_t unseenProcess = 0;

struct LockedBytes {
    pid_t process = unseenProcess;
    FileLock lock = FileLock::None;
    std::int64_t first = 0;
    std::int64_t last = 0;

    bool covers(std::int64_t byte) const { return first <= byte && byte <= last; }
};

/// Adds one holder of each locked byte in the range. A call takes microseconds, and sees into other containers.
void addSomeHolders(int descriptor, std::int64_t from, std::int64_t to, std::vector<LockedBytes>& found);

/// Lists every lock of each file that a process of this container holds. It opens none of the files and needs no right
/// to read them, but the kernel can take milliseconds to answer.
std::vector<std::vector<LockedBytes>> allLocksOn(const std::vector<std::filesystem::path>& files);

enum class ProcessState { Unknown, Running, Sleeping, WaitingForDisk, Stopped };

struct ProcessIdentity {
    std::string command{}; ///< The program's name, which is empty if the process has ended or is hidden.
    ProcessState state = ProcessState::Unknown;
};
ProcessIdentity identityOf(pid_t process);
/// Returns the start of the command line, which can hold secrets.
std::string commandLineOf(pid_t process);

} // namespace pragmascope::host
