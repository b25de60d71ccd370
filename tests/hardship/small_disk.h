#pragma once

#include "tests/support/folders.h"

#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

namespace pragmascope::test {

/// A real file system that can fill up or turn read-only, also for root. Only this process and its children see it.
class SmallDisk {
public:
    /// Before the process has a second thread. Where the system forbids it, no disk can be mounted.
    static void enterOwnNamespace() {
        const std::string user = std::to_string(getuid());
        const std::string group = std::to_string(getgid());
        if (unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0) {
            writeFile("/proc/self/setgroups", "deny");
            writeFile("/proc/self/uid_map", user + " " + user + " 1");
            writeFile("/proc/self/gid_map", group + " " + group + " 1");
            inOwnNamespace = true;
        }
    }

    explicit SmallDisk(std::int64_t bytes) : mounted_(inOwnNamespace && mountWith(0, bytes)) {}
    SmallDisk(const SmallDisk&) = delete;
    SmallDisk& operator=(const SmallDisk&) = delete;
    ~SmallDisk() {
        if (mounted_) {
            umount2(path().c_str(), MNT_DETACH);
        }
    }

    bool mounted() const { return mounted_; }
    std::filesystem::path path() const { return folder_.path(); }

    /// Leaves no more than `spareBytes`, as another program might at any moment.
    void fill(std::int64_t spareBytes = 0) const {
        const std::string block(4096, 'x');
        std::ofstream file(filler(), std::ios::binary | std::ios::app);
        while (std::cmp_greater(std::filesystem::space(path()).available, spareBytes) && file << block << std::flush) {
        }
    }
    void makeRoom() const { std::filesystem::remove(filler()); }
    [[nodiscard]] bool makeReadOnly() const {
        return mount(nullptr, path().c_str(), nullptr, MS_REMOUNT | MS_RDONLY, nullptr) == 0;
    }

private:
    bool mountWith(unsigned long flags, std::int64_t bytes) const {
        return mount("tmpfs", path().c_str(), "tmpfs", flags, ("size=" + std::to_string(bytes)).c_str()) == 0;
    }
    std::filesystem::path filler() const { return path() / "filler"; }

    static inline bool inOwnNamespace = false;
    TemporaryFolder folder_;
    bool mounted_;
};

} // namespace pragmascope::test

#define SKIP_UNLESS_MOUNTED(disk)                                                                                      \
    if (!(disk).mounted()) {                                                                                           \
        QSKIP("this system lets no user mount a small disk");                                                          \
    }
