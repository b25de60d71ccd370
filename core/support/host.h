#pragma once

// Every Linux-only call of the project is behind this header. Where one is missing, its figure is empty.

#include "core/support/time.h"

#include <csignal>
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

/// Of the thread that made it. It keeps a descriptor, so that a reading is one system call.
class ThreadMeter {
public:
    ThreadMeter();
    ThreadMeter(const ThreadMeter&) = delete;
    ThreadMeter& operator=(const ThreadMeter&) = delete;
    ~ThreadMeter();

    /// Both since the thread began.
    struct Reading {
        Duration coreWait{};    ///< Ready to run, with no core free.
        std::int64_t turns = 0; ///< How often it has been given a core.
    };

    std::optional<Reading> read() const;

private:
    int descriptor_;
};

/// On Linux, asking makes the scheduler look at the thread, which can end its turn before the next tick would have.
Duration cpuTimeOfThisThread();

struct PageFaults {
    std::int64_t all = 0;
    std::int64_t major = 0; ///< Those that had to wait for the disk.
};

/// Zero where the system does not tell.
PageFaults pageFaultsOfThisThread();

/// Asks that the calling thread's sleeps end on time. Linux adds 50 µs by default, which a paced group would report
/// as SQLite's latency.
void wakeThisThreadPunctually();

/// What a process could allocate now without swapping, within its control group's limit.
std::optional<std::int64_t> availableMemory();

/// Makes allocations fail once this process has `bytes` more than at the first call, beside the stacks of `threads`
/// threads started from now on. Mapped files do not count.
void limitMemory(std::int64_t bytes, int threads);
/// Undoes that, for the program that this process is about to become.
void liftMemoryLimit();
/// Hands freed memory back to the system. glibc otherwise keeps it for the thread that had it, though that has ended.
/// It takes milliseconds, in which other threads cannot allocate.
void returnFreedMemory();

/// The size of the files that this process has open but deleted, which is how SQLite keeps temporary ones.
std::int64_t unlinkedFileBytes();

enum class FileLock { None, Read, Write };

/// The strongest lock that anyone holds on these bytes of a file, apart from this descriptor's own. It takes no lock.
FileLock lockHeldByOthers(int descriptor, std::int64_t offset, std::int64_t length);
/// Sets this descriptor's lock on these bytes, without waiting. False if another lock is in the way. Unlike a POSIX
/// lock, it outlasts the closing of the process's other descriptors of the file.
bool trySetLock(int descriptor, FileLock lock, std::int64_t offset, std::int64_t length);

/// Asks the system to forget a synced file's pages, and says whether most are gone. No connection may have it open.
bool dropFromCache(const std::filesystem::path& file);

/// A descriptor whose reads go to the disk, or -1. They must be aligned to `directAlignment` in place and length.
int openForDirectReads(const std::filesystem::path& file);
constexpr std::size_t directAlignment = 4096;

/// Has this process sent `signal` when the thread that started it ends, however that ends. A change of user undoes it.
void dieWithParent(int signal = SIGKILL);

/// A short path without spaces to what a descriptor has open, which needs no right to the folders above that. It holds
/// in every process that inherits the descriptor.
std::filesystem::path pathThrough(int descriptor);

/// Keeps every descriptor from `first` on from the program that this process is about to become.
void closeOnExecFrom(int first);

/// Writes out what the file system that holds an open file has yet to write.
void syncFilesystemOf(int descriptor);

std::filesystem::path ownExecutable();

/// Each worker takes three descriptors, and the usual soft limit is 1,024.
void raiseOpenFileLimit();

} // namespace pragmascope::host
