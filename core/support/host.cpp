#include "core/support/host.h"

#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <thread>

#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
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

std::optional<Duration> coreWaitOfThisThread() {
    std::ifstream statistics("/proc/thread-self/schedstat");
    std::int64_t running = 0;
    std::int64_t waiting = 0;
    if (statistics >> running >> waiting) {
        return Duration(waiting);
    }
    return std::nullopt;
}

void wakeThisThreadPunctually() {
#ifdef __linux__
    prctl(PR_SET_TIMERSLACK, 1UL);
#endif
}

void raiseOpenFileLimit() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

} // namespace pragmascope::host
