#include "core/support/host.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <ctime>
#include <fstream>
#include <sstream>
#include <thread>
#include <vector>

#ifdef __linux__
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace pragmascope::host {
namespace {

// The mount table writes a space as \040.
std::string withoutOctalEscapes(std::string text) {
    for (auto at = text.find('\\'); at != std::string::npos && at + 3 < text.size(); at = text.find('\\', at + 1)) {
        text.replace(at, 4, 1, static_cast<char>(std::stoi(text.substr(at + 1, 3), nullptr, 8)));
    }
    return text;
}

void raiseToHardLimit(int resource) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(resource, &limit);
    }
}

// Reads a figure from a file of lines such as "MemAvailable: 1024 kB".
std::optional<std::int64_t> bytesListedIn(const char* file, std::string_view label) {
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(label)) {
            return std::stoll(line.substr(label.size())) * 1024;
        }
    }
    return std::nullopt;
}

rusage usageOfThisThread() {
    rusage usage{};
#ifdef RUSAGE_THREAD
    getrusage(RUSAGE_THREAD, &usage);
#endif
    return usage;
}

/// The memory limit counts from this many bytes.
std::optional<std::int64_t>& memoryAtFirst() {
    static std::optional<std::int64_t> bytes = bytesListedIn("/proc/self/status", "VmData:");
    return bytes;
}

#ifdef __linux__
// Looks only at the file's first gigabyte.
double cachedShareOf(int descriptor, std::size_t fileBytes) {
    const std::size_t length = std::min(fileBytes, std::size_t{1} << 30);
    void* map = mmap(nullptr, length, PROT_READ, MAP_SHARED, descriptor, 0);
    if (map == MAP_FAILED) {
        return 1;
    }
    const auto pageBytes = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    std::vector<unsigned char> pages((length + pageBytes - 1) / pageBytes);
    const bool known = mincore(map, length, pages.data()) == 0;
    munmap(map, length);
    const auto cached = std::ranges::count_if(pages, [](unsigned char state) { return state & 1U; });
    return known ? static_cast<double>(cached) / static_cast<double>(pages.size()) : 1;
}
#endif

} // namespace

int cores() {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::string cpuModel() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (const auto colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos) {
            return line.substr(colon + 2);
        }
    }
    return {};
}

std::string kernel() {
    utsname name{};
    return uname(&name) == 0 ? std::string(name.sysname) + " " + name.release + " (" + name.machine + ")" : "";
}

std::int64_t memoryBytes() {
#ifdef _SC_PHYS_PAGES
    return std::int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
#else
    return 0;
#endif
}

std::string filesystemOf(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::path real = std::filesystem::canonical(path, ignored);
    std::ifstream mounts("/proc/self/mounts");
    std::string found;
    std::size_t deepest = 0;
    for (std::string line; std::getline(mounts, line);) {
        std::string device;
        std::string escapedPoint;
        std::string type;
        std::istringstream(line) >> device >> escapedPoint >> type;
        const std::filesystem::path point = withoutOctalEscapes(escapedPoint);
        const bool holdsPath = std::ranges::mismatch(point, real).in1 == point.end();
        // A later mount on the same point hides the earlier one.
        if (holdsPath && point.native().size() >= deepest) {
            deepest = point.native().size();
            found = type;
        }
    }
    return found;
}

ThreadMeter::ThreadMeter() : descriptor_(open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC)) {}

ThreadMeter::~ThreadMeter() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

// The file is one line: nanoseconds of running, nanoseconds of waiting, and a count.
std::optional<ThreadMeter::Reading> ThreadMeter::read() const {
    std::array<char, 80> line{};
    const ssize_t length = descriptor_ < 0 ? 0 : pread(descriptor_, line.data(), line.size(), 0);
    const char* end = line.data() + std::max<ssize_t>(length, 0);
    const char* next = line.data();
    std::array<std::int64_t, 3> numbers{};
    for (std::int64_t& number : numbers) {
        const auto [after, error] = std::from_chars(next, end, number);
        if (error != std::errc() || after == end) {
            return std::nullopt;
        }
        next = after + 1;
    }
    // A kernel that keeps no such statistics gives zeros.
    return numbers[2] > 0 ? std::optional(Reading{Duration(numbers[1]), numbers[2]}) : std::nullopt;
}

Duration cpuTimeOfThisThread() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return std::chrono::seconds(used.tv_sec) + Duration(used.tv_nsec);
}

PageFaults pageFaultsOfThisThread() {
    const rusage usage = usageOfThisThread();
    return {usage.ru_minflt + usage.ru_majflt, usage.ru_majflt};
}

void wakeThisThreadPunctually() {
#ifdef __linux__
    prctl(PR_SET_TIMERSLACK, 1UL);
#endif
}

void sleepAt(const std::atomic<std::uint32_t>& word, std::uint32_t seen, TimePoint deadline) {
#ifdef __linux__
    const auto seconds = std::chrono::floor<std::chrono::seconds>(deadline.time_since_epoch());
    const timespec until{seconds.count(), (deadline.time_since_epoch() - seconds).count()};
    syscall(SYS_futex, &word, FUTEX_WAIT_BITSET, seen, &until, nullptr, FUTEX_BITSET_MATCH_ANY);
#else
    if (word == seen) {
        std::this_thread::sleep_until(std::min(deadline, Clock::now() + 1ms));
    }
#endif
}

void wakeAllAt([[maybe_unused]] const std::atomic<std::uint32_t>& word) {
#ifdef __linux__
    syscall(SYS_futex, &word, FUTEX_WAKE, INT32_MAX, nullptr, nullptr, 0);
#endif
}

std::int64_t blocksReadByThisThread() {
    return usageOfThisThread().ru_inblock;
}

std::optional<std::int64_t> availableMemory() {
    std::optional<std::int64_t> available = bytesListedIn("/proc/meminfo", "MemAvailable:");
    if (std::int64_t allowed = 0; available && std::ifstream("/sys/fs/cgroup/memory.max") >> allowed) {
        available = std::min(*available, allowed);
    }
    return available;
}

void limitMemory([[maybe_unused]] std::int64_t bytes, [[maybe_unused]] int threads) {
#ifdef __linux__
    // Stacks count in full, used or not, so their size must be known.
    constexpr std::int64_t stackBytes = 4 << 20;
    const std::optional<std::int64_t> atFirst = memoryAtFirst();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stackBytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
    if (rlimit limit{}; atFirst && getrlimit(RLIMIT_DATA, &limit) == 0) {
        limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, *atFirst + bytes + threads * stackBytes);
        setrlimit(RLIMIT_DATA, &limit);
    }
#endif
}

void countMemoryFromHere() {
    memoryAtFirst() = bytesListedIn("/proc/self/status", "VmData:");
}

void liftMemoryLimit() {
    raiseToHardLimit(RLIMIT_DATA);
}

std::optional<std::int64_t> memoryLeftUnderLimit() {
    rlimit limit{};
    const std::optional<std::int64_t> used = bytesListedIn("/proc/self/status", "VmData:");
    if (!used || getrlimit(RLIMIT_DATA, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(limit.rlim_cur) - *used;
}

void returnFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

std::int64_t unlinkedFileBytes(pid_t process) {
    std::int64_t total = 0;
    std::error_code missing;
    for (const auto& descriptor :
         std::filesystem::directory_iterator("/proc/" + std::to_string(process) + "/fd", missing)) {
        if (struct stat file{};
            stat(descriptor.path().c_str(), &file) == 0 && S_ISREG(file.st_mode) && file.st_nlink == 0) {
            total += file.st_size;
        }
    }
    return total;
}

FileLock lockHeldByOthers(int descriptor, std::int64_t offset, std::int64_t length) {
    struct flock wanted{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = offset, .l_len = length};
    if (fcntl(descriptor, F_OFD_GETLK, &wanted) != 0 || wanted.l_type == F_UNLCK) {
        return FileLock::None;
    }
    return wanted.l_type == F_WRLCK ? FileLock::Write : FileLock::Read;
}

bool trySetLock(int descriptor, FileLock lock, std::int64_t offset, std::int64_t length) {
    struct flock wanted{.l_type = F_UNLCK, .l_whence = SEEK_SET, .l_start = offset, .l_len = length};
    if (lock != FileLock::None) {
        wanted.l_type = lock == FileLock::Read ? F_RDLCK : F_WRLCK;
    }
    return fcntl(descriptor, F_OFD_SETLK, &wanted) == 0;
}

bool dropFromCache([[maybe_unused]] const std::filesystem::path& file) {
    bool dropped = false;
#ifdef __linux__
    if (const int descriptor = open(file.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
        dropped = fsync(descriptor) == 0 && posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED) == 0 &&
                  cachedShareOf(descriptor, lseek(descriptor, 0, SEEK_END)) < 0.1;
        close(descriptor);
    }
#endif
    return dropped;
}

int openForDirectReads([[maybe_unused]] const std::filesystem::path& file) {
#ifdef O_DIRECT
    return open(file.c_str(), O_RDONLY | O_CLOEXEC | O_DIRECT);
#else
    return -1;
#endif
}

void dieWithParent([[maybe_unused]] int signal) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, signal);
#endif
}

std::filesystem::path pathThrough(int descriptor) {
    return "/proc/self/fd/" + std::to_string(descriptor);
}

std::filesystem::path pathForOthersThrough(int descriptor) {
    return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(descriptor);
}

int makeMemoryFile(const std::string& name, std::int64_t bytes) {
    const int descriptor = memfd_create(name.c_str(), MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (descriptor >= 0 && (fchmod(descriptor, S_IRUSR | S_IWUSR) != 0 || ftruncate(descriptor, bytes) != 0 ||
                            fcntl(descriptor, F_ADD_SEALS, F_SEAL_SHRINK) != 0)) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

void closeOnExecFrom(int first) {
#ifdef __linux__
    if (close_range(first, ~0U, CLOSE_RANGE_CLOEXEC) == 0) {
        return;
    }
#endif
    constexpr int moreThanARunnerHasOpen = 1024;
    for (int descriptor = first; descriptor < moreThanARunnerHasOpen; ++descriptor) {
        fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    }
}

void syncFilesystemOf([[maybe_unused]] int descriptor) {
#ifdef __linux__
    syncfs(descriptor);
#else
    sync();
#endif
}

std::filesystem::path ownExecutable() {
    return std::filesystem::read_symlink("/proc/self/exe");
}

void raiseOpenFileLimit() {
    raiseToHardLimit(RLIMIT_NOFILE);
}

} // namespace pragmascope::host
