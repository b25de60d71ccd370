#include "core/datasets/database_locks.h"

#include "core/datasets/lock_holders.h"
#include "core/support/host.h"

#include <fcntl.h>

namespace pragmascope {
namespace {

using host::FileLock;

} // namespace

DatabaseLocks::DatabaseLocks(const std::filesystem::path& database) : file_(database, O_RDONLY) {}

bool DatabaseLocks::inUse() const {
    return host::lockHeldByOthers(file_.number(), firstSharedByte, sharedBytes) != FileLock::None;
}

bool DatabaseLocks::hasWriter() const {
    return host::lockHeldByOthers(file_.number(), reservedByte, 1) != FileLock::None;
}

bool DatabaseLocks::beingWritten() const {
    return host::lockHeldByOthers(file_.number(), firstSharedByte, sharedBytes) == FileLock::Write;
}

bool DatabaseLocks::tryToShare() {
    // A writer that holds the pending byte is waiting for the readers to leave, and no new one may come.
    shared_ = shared_ || (host::lockHeldByOthers(file_.number(), pendingByte, 1) != FileLock::Write &&
                          host::trySetLock(file_.number(), FileLock::Read, firstSharedByte, sharedBytes));
    return shared_;
}

void DatabaseLocks::release() {
    host::trySetLock(file_.number(), FileLock::None, firstSharedByte, sharedBytes);
    shared_ = false;
}

} // namespace pragmascope
