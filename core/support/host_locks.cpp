#include "core/support/host_locks.h"

#include "core/support/parse_number.h"
#include "core/support/spelling.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>
#include <sstream>

namespace pragmascope::host {
namespace {

constexpr std::int64_t endOfAnyFile = std::numeric_limits<std::int64_t>::max();

std::string startOfProcessFile(pid_t process, const char* name, std::size_t bytes) {
    std::string text(bytes, '\0');
    std::ifstream file("/proc/" + std::to_string(process) + "/" + name, std::ios::binary);
    text.resize(file.read(text.data(), static_cast<std::streamsize>(bytes)).gcount());
    return text;
}

struct FileIdentity {
    unsigned deviceMajor = 0;
    unsigned deviceMinor = 0;
    std::uint64_t inode = 0;

    bool operator==(const FileIdentity&) const = default;
};

// The list of locks names the mount's device, and on btrfs or overlayfs a file's own device is another.
FileIdentity identityInTheListOf(const std::filesystem::path& file) {
    struct statx status{};
    if (statx(AT_FDCWD, file.c_str(), 0, STATX_INO | STATX_MNT_ID, &status) != 0) {
        return {};
    }
    FileIdentity identity{status.stx_dev_major, status.stx_dev_minor, status.stx_ino};
    // Only a file system without a block device of its own has major number 0.
    std::ifstream mounts(status.stx_dev_major == 0 ? "/proc/self/mountinfo" : "");
    std::uint64_t parent = 0;
    char colon = 0;
    for (std::uint64_t mount = 0; mounts >> mount; mounts.ignore(std::numeric_limits<int>::max(), '\n')) {
        if (mount == status.stx_mnt_id) {
            mounts >> parent >> identity.deviceMajor >> colon >> identity.deviceMinor;
        }
    }
    return identity;
}

} // namespace

void addSomeHolders(int descriptor, std::int64_t from, std::int64_t to, std::vector<LockedBytes>& found) {
    struct flock asked{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = from, .l_len = to - from + 1};
    if (from > to || fcntl(descriptor, F_OFD_GETLK, &asked) != 0 || asked.l_type == F_UNLCK) {
        return;
    }
    const LockedBytes held{std::max(asked.l_pid, unseenProcess),
                           asked.l_type == F_WRLCK ? FileLock::Write : FileLock::Read,
                           std::max<std::int64_t>(asked.l_start, from),
                           asked.l_len == 0 ? to : std::min<std::int64_t>(asked.l_start + asked.l_len - 1, to)};
    found.push_back(held);
    addSomeHolders(descriptor, from, held.first - 1, found);
    addSomeHolders(descriptor, held.last + 1, to, found);
}

// A line reads "3: POSIX  ADVISORY  WRITE 4242 fd:01:131 120 120". One with "->" is of a process that waits.
std::vector<std::vector<LockedBytes>> allLocksOn(const std::vector<std::filesystem::path>& files) {
    std::vector<FileIdentity> identities(files.size());
    std::ranges::transform(files, identities.begin(), identityInTheListOf);
    std::vector<std::vector<LockedBytes>> locks(files.size());
    std::ifstream list("/proc/locks");
    for (std::string line; std::getline(list, line);) {
        std::istringstream words(line);
        std::array<std::string, 4> leading;
        FileIdentity file;
        LockedBytes held;
        std::string last;
        char colon = 0;
        words >> leading[0] >> leading[1] >> leading[2] >> leading[3] >> held.process >> std::hex >> file.deviceMajor >>
            colon >> file.deviceMinor >> colon >> std::dec >> file.inode >> held.first >> last;
        const auto wanted = std::ranges::find(identities, file);
        if (words && wanted != identities.end() && (leading[1] == "POSIX" || leading[1] == "OFDLCK")) {
            held.process = std::max(held.process, unseenProcess);
            held.lock = leading[3] == "WRITE" ? FileLock::Write : FileLock::Read;
            held.last = parseNumber<std::int64_t>(last).value_or(endOfAnyFile);
            locks[wanted - identities.begin()].push_back(held);
        }
    }
    return locks;
}

// The file begins "4242 (name) S", and the name may itself hold brackets.
ProcessIdentity identityOf(pid_t process) {
    const std::string status = startOfProcessFile(process, "stat", 128);
    const std::size_t open = status.find('(');
    const std::size_t close = status.rfind(") ");
    if (open == std::string::npos || close == std::string::npos || close + 2 >= status.size()) {
        return {};
    }
    const std::string command = status.substr(open + 1, close - open - 1);
    switch (status[close + 2]) {
    case 'R':
        return {command, ProcessState::Running};
    case 'S':
        return {command, ProcessState::Sleeping};
    case 'D':
        return {command, ProcessState::WaitingForDisk};
    case 'T':
    case 't':
        return {command, ProcessState::Stopped};
    default:
        return {command};
    }
}

std::string commandLineOf(pid_t process) {
    std::string line = startOfProcessFile(process, "cmdline", 200);
    std::ranges::replace(line, '\0', ' ');
    return std::string(trimmed(line));
}

} // namespace pragmascope::host
