#include "core/support/host_load.h"

#include <sched.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <array>
#include <ctime>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>

namespace pragmascope::host {
namespace {

enum class EndedChildren { Included, LeftOut };

Duration fromTicks(std::int64_t ticks) {
    return ticks * (Duration(1s) / sysconf(_SC_CLK_TCK));
}

template <std::size_t Count>
std::array<std::int64_t, Count> readNumbers(std::istream& in) {
    std::array<std::int64_t, Count> numbers{};
    for (std::int64_t& number : numbers) {
        in >> number;
    }
    return numbers;
}

std::string folderOf(pid_t process) {
    return "/proc/" + std::to_string(process);
}

ProcessUsage readUsage(pid_t process, EndedChildren children) {
    ProcessUsage usage;
    // The command's name may hold spaces and brackets, so fields are counted from the last bracket.
    if (std::string line; std::getline(std::ifstream(folderOf(process) + "/stat"), line, '\0')) {
        std::istringstream fields(line.substr(line.rfind(')') + 1));
        constexpr int fieldsBeforeTheTimes = 11;
        for (int skipped = 0; skipped <= fieldsBeforeTheTimes; ++skipped) {
            fields.ignore(std::numeric_limits<std::streamsize>::max(), ' ');
        }
        const auto [user, system, childrenUser, childrenSystem] = readNumbers<4>(fields);
        usage.processorTime =
            fromTicks(user + system + (children == EndedChildren::Included ? childrenUser + childrenSystem : 0));
    }
    std::ifstream traffic(folderOf(process) + "/io");
    std::int64_t bytes = 0;
    for (std::string label; traffic >> label >> bytes;) {
        usage.bytesRead += label == "read_bytes:" ? bytes : 0;
        usage.bytesPassed += label == "wchar:" ? bytes : 0;
        usage.bytesDirtied += label == "write_bytes:" ? bytes : 0;
    }
    return usage;
}

} // namespace

std::optional<CoreTimes> coreTimes() {
    CoreTimes times;
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return std::nullopt;
    }
    std::ifstream lines("/proc/stat");
    std::string line;
    std::getline(lines, line); // The first line sums all cores, allowed or not.
    while (std::getline(lines, line) && line.starts_with("cpu")) {
        std::istringstream fields(line.substr(3));
        const auto [core, user, nice, system, idle, ioWait, interrupts, softInterrupts, stolen] =
            readNumbers<9>(fields);
        if (CPU_ISSET(core, &allowed)) {
            ++times.cores;
            times.idle += fromTicks(idle + ioWait);
            times.stolen += fromTicks(stolen);
            times.counted += fromTicks(user + nice + system + idle + ioWait + interrupts + softInterrupts + stolen);
        }
    }
#endif
    return times.cores > 0 ? std::optional(times) : std::nullopt;
}

ProcessUsage& ProcessUsage::operator+=(const ProcessUsage& other) {
    processorTime += other.processorTime;
    bytesRead += other.bytesRead;
    bytesDirtied += other.bytesDirtied;
    bytesPassed += other.bytesPassed;
    return *this;
}

ProcessUsage usageOf(pid_t process) {
    return readUsage(process, EndedChildren::LeftOut);
}

std::optional<ProcessUsage> usageOfTree(pid_t root) {
    std::ifstream children(folderOf(root) + "/task/" + std::to_string(root) + "/children");
    if (!children) {
        return std::nullopt;
    }
    ProcessUsage usage;
    for (pid_t child = 0; children >> child;) {
        usage += usageOfTree(child).value_or(ProcessUsage());
    }
    return usage += readUsage(root, EndedChildren::Included);
}

std::optional<DiskTraffic> diskTrafficAt(const std::filesystem::path& path) {
    struct stat file{};
    if (stat(path.c_str(), &file) != 0) {
        return std::nullopt;
    }
    std::ifstream fields("/sys/dev/block/" + std::to_string(major(file.st_dev)) + ":" +
                         std::to_string(minor(file.st_dev)) + "/stat");
    const auto [reads, readsMerged, sectorsRead, readTime, writes, writesMerged, sectorsWritten] =
        readNumbers<7>(fields);
    constexpr std::int64_t sectorBytes = 512;
    return fields ? std::optional(DiskTraffic{sectorsRead * sectorBytes, sectorsWritten * sectorBytes, writes})
                  : std::nullopt;
}

Duration timeSinceBoot() {
#ifdef CLOCK_BOOTTIME
    timespec now{};
    clock_gettime(CLOCK_BOOTTIME, &now);
    return std::chrono::seconds(now.tv_sec) + Duration(now.tv_nsec);
#else
    return Clock::now().time_since_epoch();
#endif
}

} // namespace pragmascope::host
