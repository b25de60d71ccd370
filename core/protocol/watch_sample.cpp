#include "core/protocol/watch_sample.h"

#include "core/support/enum_table.h"

#include <algorithm>

namespace pragmascope {

std::string_view nameOf(WatchedLock lock) {
    using enum WatchedLock;
    static constexpr EnumNames<WatchedLock> names{
        {Read, "read"},         {Checkpoint, "checkpoint"}, {Write, "write"},        {Shared, "shared"},
        {Reserved, "reserved"}, {Pending, "pending"},       {Exclusive, "exclusive"}};
    return names[lock];
}

std::string_view host::nameOf(ProcessState state) {
    using enum ProcessState;
    static constexpr EnumNames<ProcessState> names{{Unknown, "unknown"},
                                                   {Running, "running"},
                                                   {Sleeping, "sleeping"},
                                                   {WaitingForDisk, "waiting for the disk"},
                                                   {Stopped, "stopped"}};
    return names[state];
}

std::string_view nameOf(FileAccess access) {
    static constexpr EnumNames<FileAccess> names{
        {FileAccess::Readable, "readable"}, {FileAccess::NoRights, "no-rights"}, {FileAccess::Missing, "missing"}};
    return names[access];
}

std::string WatchedProcess::name() const {
    if (pid == host::unseenProcess) {
        return command.empty() ? "an unseen process" : command;
    }
    return command.empty() ? "process " + std::to_string(pid) : command + " (" + std::to_string(pid) + ")";
}

LockUse& LockUse::operator+=(const LockUse& other) {
    writing += other.writing;
    reading += other.reading;
    waitingForReaders += other.waitingForReaders;
    longestWrite = std::max(longestWrite, other.longestWrite);
    longestRead = std::max(longestRead, other.longestRead);
    framesBehind = std::max(framesBehind, other.framesBehind);
    stoppedWithALock = stoppedWithALock || other.stoppedWithALock;
    return *this;
}

} // namespace pragmascope
