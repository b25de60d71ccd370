#pragma once

// Every Linux-only call of the project is behind this header. Where one is missing, its figure is empty.

#include "core/support/time.h"

#include <sys/types.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace pragmascope::host {

/// Counts the cores that this process may run on.
int cores();
std::string cpuModel();
std::string kernel();
std::int64_t memoryBytes();

/// Returns the type of the file system that holds an existing path, such as "ext4".
std::string filesystemOf(const std::filesystem::path& path);

/// Reads the scheduler's statistics for the thread that constructed it. A reading costs one system call.
class ThreadMeter {
public:
    ThreadMeter();
    ThreadMeter(const ThreadMeter&) = delete;
    ThreadMeter& operator=(const ThreadMeter&) = delete;
    ~ThreadMeter();

    /// Both figures are totals since the thread began.
    struct Reading {
        Duration coreWait{};    ///< The time that the thread was ready to run with no core free.
        std::int64_t turns = 0; ///< How often the thread has been given a core.
    };

    std::optional<Reading> read() const;

private:
    int descriptor_;
};

/// On Linux, this call makes the scheduler look at the thread, which can end its time slice early.
Duration cpuTimeOfThisThread();

struct PageFaults {
    std::int64_t all = 0;
    std::int64_t major = 0; ///< The faults that had to wait for the disk.
};

/// Returns zeros on a system that does not count faults by thread.
PageFaults pageFaultsOfThisThread();

/// Asks that the calling thread's sleeps end on time. Linux adds 50 µs by default, which a paced group would report
/// as SQLite's latency.
void wakeThisThreadPunctually();

/// Sleeps until `deadline`, or until `wakeAllAt` is called for the word, which may lie in shared memory. It returns at
/// once unless the word still holds `seen`, and may return early for no reason.
void sleepAt(const std::atomic<std::uint32_t>& word, std::uint32_t seen, TimePoint deadline);
void wakeAllAt(const std::atomic<std::uint32_t>& word);
/// Counts the blocks that the calling thread has asked a disk for. Reads that the OS cache answered are left out.
std::int64_t blocksReadByThisThread();

/// Returns the bytes that a process could allocate now without swapping, within its control group's limit.
std::optional<std::int64_t> availableMemory();

/// Makes allocations fail once this process has `bytes` more than at the first call, beside the stacks of `threads`
/// threads started from now on. Mapped files do not count.
void limitMemory(std::int64_t bytes, int threads);
/// Makes `limitMemory` count from what this process has now. A forked process calls this, since it starts with a copy
/// of its parent's memory.
void countMemoryFromHere();
/// Undoes `limitMemory`. Call it before exec, so that the new program does not inherit the limit.
void liftMemoryLimit();
/// Returns how many more bytes this process may allocate, or nothing if `limitMemory` has set no limit.
std::optional<std::int64_t> memoryLeftUnderLimit();
/// Returns freed memory to the system, which glibc otherwise keeps even for a thread that has ended. The call takes
/// milliseconds, during which other threads cannot allocate.
void returnFreedMemory();

/// Returns the size of the files that a process has open but deleted, as SQLite's temporary files are.
std::int64_t unlinkedFileBytes(pid_t process);

enum class FileLock { None, Read, Write };

/// Returns the strongest lock that any other descriptor holds on these bytes of the file, without taking a lock.
FileLock lockHeldByOthers(int descriptor, std::int64_t offset, std::int64_t length);
/// Sets this descriptor's lock on these bytes without waiting, or returns false if another lock is in the way. Unlike a
/// POSIX lock, the lock survives the closing of the process's other descriptors of the file.
bool trySetLock(int descriptor, FileLock lock, std::int64_t offset, std::int64_t length);

/// Drops a synced file's pages from the OS cache, and says whether most are gone. No connection may have the file open.
bool dropFromCache(const std::filesystem::path& file);

/// Returns a descriptor that bypasses the OS cache, or -1. Buffers, offsets and lengths need `directAlignment`.
int openForDirectReads(const std::filesystem::path& file);
constexpr std::size_t directAlignment = 4096;

/// Asks for `signal` when the thread that started this process ends in any way. A change of user cancels the request.
void dieWithParent(int signal = SIGKILL);

/// Returns a short path without spaces to the descriptor's file, which needs no permission on the folders above it. The
/// path is valid in every process that inherits the descriptor.
std::filesystem::path pathThrough(int descriptor);

/// Returns a path by which any process of the same user can open the descriptor's file, while this process lives.
std::filesystem::path pathForOthersThrough(int descriptor);

/// Returns the descriptor of a file of zeros that exists only in memory, and that nobody can shorten. Returns -1 on
/// failure.
int makeMemoryFile(const std::string& name, std::int64_t bytes);

/// Marks every descriptor from `first` upwards to be closed by exec.
void closeOnExecFrom(int first);

/// Syncs the whole file system that holds the open file.
void syncFilesystemOf(int descriptor);

std::filesystem::path ownExecutable();

/// Raises the limit on descriptors to its maximum. Each worker takes three, and the usual soft limit is 1,024.
void raiseOpenFileLimit();

} // namespace pragmascope::host
