#include "core/sandbox/sandbox_vfs.h"

#include "core/sandbox/file_bytes.h"
#include "core/sqlite/vfs_shim.h"

#include <fstream>
#include <utility>

namespace fs = std::filesystem;

namespace pragmascope::sandbox {

/// One of the files that hold data, whichever connections have it open.
// NOLINTNEXTLINE(misc-use-internal-linkage): in a unity build GCC refuses that for a member of SandboxVfs
struct DurableFile {
    fs::path path;
    fs::path synced;
    // These bytes may differ from the synced copy. At first that is all, since an earlier process may have written.
    std::int64_t changedFrom = 0;
    std::int64_t changedTo = INT64_MAX;

    void noteChange(std::int64_t from, std::int64_t to = INT64_MAX) {
        changedFrom = std::min(changedFrom, from);
        changedTo = std::max(changedTo, to);
    }
};

struct SandboxVfs::Shared {
    std::vector<DurableFile> files;
    Caller* caller = nullptr;

    DurableFile* named(const char* name) {
        const auto found = std::ranges::find(files, fs::path(name ? name : ""), &DurableFile::path);
        return found == files.end() ? nullptr : &*found;
    }

    void keepDeletions() const {
        std::error_code ignored;
        for (const DurableFile& file : files) {
            if (!fs::exists(file.path, ignored)) {
                fs::remove(file.synced, ignored);
            }
        }
    }
};

namespace {

using Methods = sqlite3_io_methods;

struct File {
    sqlite3_file base;
    SandboxVfs::Shared* shared;
    DurableFile* durable;
    int openFlags;
    bool syncsItsFolder; ///< The unix VFS does so at the first sync of a journal or WAL that it may have created.
};

File& ours(sqlite3_file* file) {
    return *reinterpret_cast<File*>(file);
}

using Vfs = sqlite::DefaultVfs<SandboxVfs::Shared>;

template <auto Method, class... Arguments>
int forwardCall(sqlite3_file* file, Arguments... arguments) {
    return sqlite::forwardCall<File, Method>(file, arguments...);
}

// Reads of any other length are of headers, or recovery's of whole frames.
void noteRead(const File& file, Source fromDatabase, std::int64_t offset, int length) {
    const auto pageSize = static_cast<std::uint32_t>(length);
    if (!file.shared->caller || !isPageSize(pageSize)) {
        return;
    }
    if ((file.openFlags & SQLITE_OPEN_WAL) != 0) {
        const auto frame = static_cast<std::uint32_t>((offset - logHeaderBytes) / (frameHeaderBytes + pageSize) + 1);
        file.shared->caller->onRead({Source::Log, 0, frame});
    } else if ((file.openFlags & SQLITE_OPEN_MAIN_DB) != 0) {
        file.shared->caller->onRead({fromDatabase, static_cast<std::uint32_t>(offset / length + 1)});
    }
}

int readFile(sqlite3_file* file, void* target, int length, sqlite3_int64 offset) {
    noteRead(ours(file), Source::File, offset, length);
    return forwardCall<&Methods::xRead>(file, target, length, offset);
}

int fetchPage(sqlite3_file* file, sqlite3_int64 offset, int length, void** page) {
    const int code = forwardCall<&Methods::xFetch>(file, offset, length, page);
    if (*page) {
        noteRead(ours(file), Source::Map, offset, length);
    }
    return code;
}

int writeFile(sqlite3_file* file, const void* source, int length, sqlite3_int64 offset) {
    if (offset + length > largestFile) {
        return SQLITE_FULL;
    }
    if (DurableFile* durable = ours(file).durable) {
        durable->noteChange(offset, offset + length);
    }
    return forwardCall<&Methods::xWrite>(file, source, length, offset);
}

int truncateFile(sqlite3_file* file, sqlite3_int64 size) {
    if (DurableFile* durable = ours(file).durable) {
        durable->noteChange(size);
    }
    return forwardCall<&Methods::xTruncate>(file, size);
}

// This reads through SQLite's descriptor, since closing one of our own would drop the locks.
bool keepAsSynced(sqlite3_file* file, DurableFile& durable) {
    constexpr std::int64_t blockBytes = 1 << 16;
    sqlite3_int64 size = 0;
    bool done = forwardCall<&Methods::xFileSize>(file, &size) == SQLITE_OK;
    std::ofstream(durable.synced, std::ios::app).close();
    std::fstream kept(durable.synced, std::ios::in | std::ios::out | std::ios::binary);
    std::vector<char> block(blockBytes);
    const std::int64_t end = std::min<std::int64_t>(size, std::exchange(durable.changedTo, 0));
    for (std::int64_t at = std::exchange(durable.changedFrom, INT64_MAX); done && at < end; at += blockBytes) {
        const int length = static_cast<int>(std::min(blockBytes, end - at));
        done = forwardCall<&Methods::xRead>(file, static_cast<void*>(block.data()), length, sqlite3_int64{at}) ==
               SQLITE_OK;
        kept.seekp(at).write(block.data(), length);
    }
    kept.close();
    std::error_code error;
    fs::resize_file(durable.synced, size, error);
    return done && kept && !error;
}

int syncFile(sqlite3_file* file, int flags) {
    File& self = ours(file);
    const int code = forwardCall<&Methods::xSync>(file, flags);
    if (code != SQLITE_OK || !self.durable) {
        return code;
    }
    if (std::exchange(self.syncsItsFolder, false)) {
        self.shared->keepDeletions();
    }
    return keepAsSynced(file, *self.durable) ? SQLITE_OK : SQLITE_IOERR_FSYNC;
}

template <auto Method, class... Arguments>
int lockUnlessInterrupted(sqlite3_file* file, Arguments... arguments) {
    const int code = forwardCall<Method>(file, arguments...);
    const SandboxVfs::Caller* caller = ours(file).shared->caller;
    return code == SQLITE_BUSY && caller && caller->interrupted() ? SQLITE_INTERRUPT : code;
}

constexpr Methods methods = [] {
    Methods all = sqlite::methodsThatForward<File>();
    all.xRead = readFile;
    all.xFetch = fetchPage;
    all.xWrite = writeFile;
    all.xTruncate = truncateFile;
    all.xSync = syncFile;
    all.xLock = lockUnlessInterrupted<&Methods::xLock>;
    all.xShmLock = lockUnlessInterrupted<&Methods::xShmLock>;
    return all;
}();

int openFile(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* grantedFlags) {
    SandboxVfs::Shared& shared = Vfs::contextOf(vfs);
    ours(file) = {.shared = &shared,
                  .durable = shared.named(name),
                  .openFlags = flags,
                  .syncsItsFolder = (flags & SQLITE_OPEN_CREATE) != 0 && (flags & SQLITE_OPEN_MAIN_DB) == 0};
    sqlite3_file* wrapped = sqlite::wrappedFileOf<File>(file);
    const int code = Vfs::wrappedBy(vfs)->xOpen(Vfs::wrappedBy(vfs), name, wrapped, flags, grantedFlags);
    file->pMethods = wrapped->pMethods ? &methods : nullptr;
    return code;
}

int deleteFile(sqlite3_vfs* vfs, const char* name, int syncFolder) {
    SandboxVfs::Shared& shared = Vfs::contextOf(vfs);
    const int code = Vfs::wrappedBy(vfs)->xDelete(Vfs::wrappedBy(vfs), name, syncFolder);
    if (DurableFile* durable = shared.named(name)) {
        durable->noteChange(0);
        if (syncFolder) {
            shared.keepDeletions();
        }
    }
    return code;
}

int sleepFor(sqlite3_vfs* vfs, int microseconds) {
    const SandboxVfs::Shared& shared = Vfs::contextOf(vfs);
    if (!shared.caller) {
        return Vfs::wrappedBy(vfs)->xSleep(Vfs::wrappedBy(vfs), microseconds);
    }
    shared.caller->sleepFor(std::chrono::microseconds(microseconds));
    return microseconds;
}

void adapt(sqlite3_vfs& vfs) {
    vfs.szOsFile += sizeof(File);
    vfs.xOpen = openFile;
    vfs.xDelete = deleteFile;
    vfs.xSleep = sleepFor;
}

} // namespace

SandboxVfs::SandboxVfs(const SandboxFiles& files)
    : shared_(std::make_unique<Shared>()), registration_("pragmascope-sandbox", *shared_, adapt) {
    for (const fs::path& file : files.dataFiles()) {
        shared_->files.push_back({file, files.synced().folder / file.filename()});
    }
}

SandboxVfs::~SandboxVfs() = default;

void SandboxVfs::setCaller(Caller* caller) {
    shared_->caller = caller;
}

} // namespace pragmascope::sandbox
