#include "core/sqlite/uncached_vfs.h"

#include "core/sqlite/default_vfs.h"
#include "core/sqlite/vfs_shim.h"
#include "core/support/host.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

namespace pragmascope::sqlite {

struct UncachedVfs::State {
    std::string database;
    int direct;
    std::optional<DefaultVfs<State>> registration{};
};

namespace {

struct File {
    sqlite3_file base;
    int direct; ///< A descriptor, or -1 for a file that is read as usual.
};

// Gives the number of bytes read, or -1.
ssize_t readDirectly(int descriptor, char* target, std::size_t length, std::size_t offset) {
    constexpr std::size_t block = host::directAlignment;
    const std::size_t skipped = offset % block;
    const std::size_t wholeBlocks = (skipped + length + block - 1) / block * block;
    thread_local std::vector<char> buffer;
    buffer.resize(std::max(buffer.size(), wholeBlocks + block));
    void* aligned = buffer.data();
    std::size_t room = buffer.size();
    std::align(block, wholeBlocks, aligned, room);

    const ssize_t got = pread(descriptor, aligned, wholeBlocks, static_cast<off_t>(offset - skipped));
    if (got < 0) {
        return -1;
    }
    const std::size_t useful = std::min(length, std::max<std::size_t>(got, skipped) - skipped);
    std::memcpy(target, static_cast<char*>(aligned) + skipped, useful);
    return static_cast<ssize_t>(useful);
}

int readFile(sqlite3_file* file, void* target, int length, sqlite3_int64 offset) noexcept {
    const int direct = reinterpret_cast<File*>(file)->direct;
    if (direct < 0) {
        return forwardCall<File, &sqlite3_io_methods::xRead>(file, target, length, offset);
    }
    const ssize_t got = readDirectly(direct, static_cast<char*>(target), length, offset);
    if (got < 0) {
        return SQLITE_IOERR_READ;
    }
    std::memset(static_cast<char*>(target) + got, 0, length - got); // SQLite relies on it after a short read.
    return got == length ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

constexpr sqlite3_io_methods methods = [] {
    sqlite3_io_methods all = methodsThatForward<File>();
    all.xRead = readFile;
    return all;
}();

int openFile(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* grantedFlags) {
    using Vfs = DefaultVfs<UncachedVfs::State>;
    const UncachedVfs::State& state = Vfs::contextOf(vfs);
    sqlite3_vfs* wrapped = Vfs::wrappedBy(vfs);
    sqlite3_file* real = wrappedFileOf<File>(file);
    const int code = wrapped->xOpen(wrapped, name, real, flags, grantedFlags);
    reinterpret_cast<File*>(file)->direct = name && state.database == name ? state.direct : -1;
    file->pMethods = real->pMethods ? &methods : nullptr;
    return code;
}

} // namespace

UncachedVfs::UncachedVfs(const std::filesystem::path& uncachedDatabase) {
    // SQLite names a file with its links resolved.
    state_ = std::make_unique<State>(std::filesystem::canonical(uncachedDatabase),
                                     host::openForDirectReads(uncachedDatabase));
    // Some file systems take the flag, and then refuse the read.
    if (char byte = 0; state_->direct >= 0 && readDirectly(state_->direct, &byte, 1, 0) != 1) {
        close(std::exchange(state_->direct, -1));
    }
    state_->registration.emplace("pragmascope", *state_, [](sqlite3_vfs& vfs) {
        vfs.szOsFile += sizeof(File);
        vfs.xOpen = openFile;
    });
}

UncachedVfs::~UncachedVfs() {
    state_->registration.reset();
    if (readsDirectly()) {
        close(state_->direct);
    }
}

bool UncachedVfs::readsDirectly() const {
    return state_->direct >= 0;
}

} // namespace pragmascope::sqlite
