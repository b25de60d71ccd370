#include "core/watcher/watched_files.h"

#include "core/support/errors.h"
#include "core/support/lists.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

constexpr std::string_view sqliteMagic{"SQLite format 3\0", 16};

// Asking first spares each look an exception while the file is gone.
void openIfPossible(std::optional<FileDescriptor>& descriptor, const std::string& path) {
    descriptor.reset();
    try {
        if (faccessat(AT_FDCWD, path.c_str(), R_OK, AT_EACCESS) == 0) {
            descriptor.emplace(path, O_RDONLY | O_NONBLOCK);
        }
    } catch (const std::system_error&) {
        return; // The file went in between.
    }
}

struct stat statusOf(const FileDescriptor& file) {
    struct stat status{};
    fstat(file.number(), &status);
    return status;
}

// The index is in the machine's own byte order. Its header is written twice, and is whole if the copies agree.
std::optional<WalIndexHead> headOfWalIndex(const FileDescriptor& file) {
    constexpr std::size_t copyBytes = 48;
    std::array<char, 120> bytes{};
    const auto wordAt = [&](std::size_t offset) {
        std::uint32_t word = 0;
        std::memcpy(&word, &bytes.at(offset), sizeof word);
        return word;
    };
    if (file.readAt(0, bytes).size() < bytes.size() || bytes[12] == 0 ||
        std::memcmp(bytes.data(), &bytes[copyBytes], copyBytes) != 0) {
        return std::nullopt;
    }
    return WalIndexHead{
        wordAt(8), wordAt(16), wordAt(96), wordAt(32), {0, wordAt(104), wordAt(108), wordAt(112), wordAt(116)}};
}

} // namespace

WatchedFiles::WatchedFiles(fs::path database) : database_(std::move(database)) {
    std::error_code error;
    const fs::file_status status = fs::status(database_, error);
    if (error == std::errc::permission_denied) {
        throw InputError("you have no right to look into the folder of " + database_.string() +
                         ". Watch as its owner, or as root");
    }
    if (!fs::exists(status) && !fs::is_directory(fs::absolute(database_).parent_path(), error)) {
        throw InputError(database_.string() + " does not exist, and neither does its folder");
    }
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        throw InputError(database_.string() + " is not a file");
    }
    findFiles();
    std::array<char, sqliteMagic.size()> magic{};
    if (const auto read = file_ ? file_->readAt(0, magic) : std::span<char>();
        !read.empty() && std::string_view(read.data(), read.size()) != sqliteMagic) {
        throw InputError(database_.string() + " is not a SQLite database, or is encrypted");
    }
    readChanges();
}

void WatchedFiles::findFiles() {
    std::error_code missing;
    real_ = fs::weakly_canonical(database_, missing);
    struct stat named{};
    const bool exists = stat(real_.c_str(), &named) == 0 && S_ISREG(named.st_mode);
    if (!exists || (file_ && statusOf(*file_).st_ino != named.st_ino)) {
        file_.reset();
        walIndex_.reset();
        changeCounter_.reset();
        wal_.reset();
        journalMode_.clear();
        modifiedNs_ = 0;
    }
    if (exists && !file_) {
        openIfPossible(file_, real_);
    }
    access_ = file_ ? FileAccess::Readable : FileAccess::NoRights;
    access_ = exists ? access_ : FileAccess::Missing;
    if (file_ && journalMode_ != "wal") {
        journalMode_ = rollbackMode();
    }
}

// Nothing stores a rollback mode, but two of them leave a journal behind: an empty one, or one with a cleared header.
std::string WatchedFiles::rollbackMode() const {
    std::optional<FileDescriptor> journal;
    openIfPossible(journal, real_ + "-journal");
    if (!journal) {
        return "delete";
    }
    std::array<char, 1> first{};
    const bool isEmpty = journal->readAt(0, first).empty();
    if (host::lockHeldByOthers(file_->number(), reservedByte, 1) != host::FileLock::None || first[0] != 0 ||
        statusOf(*journal).st_nlink == 0) {
        return journalMode_.empty() ? "delete" : journalMode_;
    }
    return isEmpty ? "truncate" : "persist";
}

FileChanges WatchedFiles::readChanges() {
    FileChanges changes;
    if (walIndex_) {
        // A deleted index still has its last count.
        const bool isGone = statusOf(*walIndex_).st_nlink == 0;
        readWalIndex(changes);
        if (!isGone) {
            return changes;
        }
        walIndex_.reset();
        wal_ = WalIndexHead();
        modifiedNs_ = 0;
        changes.walCameOrWent = true;
    }
    if (file_) {
        readDatabaseHeader(changes);
    }
    if (journalMode_ == "wal") {
        openIfPossible(walIndex_, real_ + "-shm");
        if (walIndex_) {
            readWalIndex(changes);
        } else if (std::error_code unknown; !fs::exists(real_ + "-shm", unknown)) {
            wal_ = WalIndexHead();
        }
    }
    return changes;
}

void WatchedFiles::readDatabaseHeader(FileChanges& changes) {
    std::array<char, 28> header{};
    if (file_->readAt(0, header).size() < header.size()) {
        return;
    }
    std::uint32_t counter = 0;
    for (const unsigned char byte : std::span(header).last(4)) {
        counter = counter << 8U | byte;
    }
    const std::optional<std::uint32_t> before = std::exchange(changeCounter_, counter);
    if (header[18] != 2) {
        journalMode_ = journalMode_ == "wal" ? "delete" : journalMode_;
        wal_.reset();
        changes.commits += before && counter > *before ? counter - *before : 0;
        return;
    }
    journalMode_ = "wal";
    changeCounter_.reset();
    // A connection can open, commit, checkpoint and close between two looks, which leaves only the file's date.
    const timespec modified = statusOf(*file_).st_mtim;
    const std::int64_t modifiedNs = modified.tv_sec * 1'000'000'000 + modified.tv_nsec;
    if (const std::int64_t earlier = std::exchange(modifiedNs_, modifiedNs); earlier != 0 && earlier != modifiedNs) {
        ++changes.commits;
        changes.walCameOrWent = true;
    }
}

void WatchedFiles::readWalIndex(FileChanges& changes) {
    const std::optional<WalIndexHead> head = headOfWalIndex(*walIndex_);
    if (!head) {
        return;
    }
    if (wal_) {
        // The first connection to open the database builds the index afresh.
        const bool isAnother = head->commits < wal_->commits;
        const bool restarted = head->salt != wal_->salt && wal_->frames > 0;
        changes.commits += head->commits - (isAnother ? 0 : wal_->commits);
        changes.walCameOrWent = changes.walCameOrWent || isAnother;
        changes.walRestarted = restarted && !isAnother;
        const std::int64_t copiedBeforeTheRestart = changes.walRestarted ? wal_->frames - wal_->backfilled : 0;
        changes.framesBackfilled +=
            copiedBeforeTheRestart +
            std::max<std::int64_t>(std::int64_t{head->backfilled} - (restarted ? 0 : wal_->backfilled), 0);
    }
    wal_ = head;
}

JournalKind WatchedFiles::journal() const {
    std::error_code unknown;
    const bool isWal = file_ ? journalMode_ == "wal" : fs::exists(real_ + "-wal", unknown);
    return isWal ? JournalKind::Wal : JournalKind::Rollback;
}

std::vector<SeenLock> WatchedFiles::someLocks() const {
    std::vector<host::LockedBytes> onTheDatabase;
    std::vector<host::LockedBytes> onTheWalIndex;
    if (walIndex_) {
        host::addSomeHolders(walIndex_->number(), walWriteByte, firstWalReadByte + walReadSlots - 1, onTheWalIndex);
    }
    if (file_ && onTheWalIndex.empty()) {
        host::addSomeHolders(file_->number(), pendingByte, firstSharedByte, onTheDatabase);
    }
    return sqliteLocksAmong(onTheDatabase, onTheWalIndex, journal());
}

WatchedFiles::Listing WatchedFiles::allLocks() const {
    const auto locks = host::allLocksOn({real_, real_ + "-shm"});
    Listing listing{sqliteLocksAmong(locks[0], locks[1], journal())};
    for (const host::LockedBytes& bytes : locks[0]) {
        addIfNew(listing.connected, bytes.process);
    }
    return listing;
}

} // namespace pragmascope
