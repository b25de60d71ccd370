#include "core/datasets/original.h"

#include "core/datasets/database_locks.h"
#include "core/datasets/left_out.h"
#include "core/datasets/lock_holders.h"
#include "core/support/errors.h"
#include "core/support/text_file.h"

#include <sqlite3.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <thread>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

constexpr std::size_t headerBytes = 100;

std::string headOf(const fs::path& file, std::size_t length) {
    std::string bytes(length, '\0');
    bytes.resize(std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)).gcount());
    return bytes;
}

std::string_view whatElseItIs(std::string_view head, std::int64_t size) {
    if (head.empty()) {
        return "it is empty";
    }
    if (head.starts_with("\x37\x7f\x06") || head.starts_with("\xd9\xd5\x05\xf9")) {
        return "it is a WAL or a journal. Choose the database beside it";
    }
    if (head.starts_with("\x1f\x8b") || head.starts_with("PK\x03\x04") || head.starts_with("\x28\xb5\x2f\xfd")) {
        return "it is compressed. Unpack it first";
    }
    if (std::ranges::none_of(head, [](unsigned char each) { return each < ' ' && !std::isspace(each); })) {
        return "it is text. A dump must end in .sql, or in an experiment file be given as dataset.script";
    }
    constexpr std::size_t asManyAsNoiseHas = 180;
    return size % 512 == 0 && std::set(head.begin(), head.end()).size() > asManyAsNoiseHas
               ? "it looks encrypted, as by SQLCipher. Export a plain copy from the application that has the key"
               : "it does not begin as one does";
}

std::string stampOf(const fs::path& file, std::size_t headLength) {
    std::error_code missing;
    const auto written = fs::last_write_time(file, missing).time_since_epoch().count();
    return sizeOf(file) == 0 ? ""
                             : std::to_string(sizeOf(file)) + "@" + std::to_string(written) + headOf(file, headLength);
}

} // namespace

Original::Original(const fs::path& path) {
    requireRegularFile(path);
    path_ = fs::canonical(path); // SQLite looks for the WAL beside the file itself, not beside a link to it.
    const std::string head = readAtMost(path_, 0).substr(0, 512);
    if (!head.starts_with(std::string_view("SQLite format 3\0", 16))) {
        throw InputError(path.string() + " is not a SQLite database: " + std::string(whatElseItIs(head, bytes())));
    }
    if (head.size() < headerBytes) {
        throw InputError(path.string() + " is damaged: it ends within its header");
    }
    walMode_ = head[18] == 2;
    changeCounter_ = head.substr(24, 4);
    std::string stamps = stampOf(path_, headerBytes) + stampOf(sideFile("-wal"), 32);
    // A restarted WAL keeps its size, and its time is coarse. The index has its last frame, and that frame's checksum.
    if (const std::string indexHead = headOf(sideFile("-shm"), 32); walBytes() > 0 && indexHead.size() == 32) {
        stamps += indexHead.substr(16);
    }
    fingerprint_ = std::to_string(std::hash<std::string>()(stamps));
}

std::int64_t Original::bytes() const {
    return sizeOf(path_);
}

std::int64_t Original::walBytes() const {
    return sizeOf(sideFile("-wal"));
}

bool Original::hasFilledJournal() const {
    const std::string first = headOf(sideFile("-journal"), 1);
    return !first.empty() && first.front() != '\0';
}

void Original::refuse(const sqlite::Error& error) const {
    std::string cause = "cannot be read: " + std::string(error.what());
    if (sqlite::isBusy(error.code())) {
        const std::string holder = describeWriteLockHolder(path_);
        cause =
            "is locked: " + (holder.empty() ? "another program is in a long write, or holds it exclusively" : holder) +
            ". Try again, or choose a backup of it";
    } else if (error.message().starts_with("malformed database schema")) {
        cause = "has a definition that this SQLite cannot read, so it is from a later SQLite or is damaged: " +
                withVersionNeeded(std::string(error.message()));
    } else if (sqlite::isDamage(error.code())) {
        cause = "is damaged: " + std::string(error.message()) + ". The sqlite3 shell's .recover may save its rows";
    }
    throw InputError(path_.string() + " " + cause);
}

bool readInPlace(const fs::path& path, const std::function<void(sqlite::Connection&)>& use) {
    constexpr int mostTries = 20;
    for (int tries = 0; tries < mostTries; ++tries) {
        const Original original(path);
        const DatabaseLocks locks(original.path());
        if (original.hasFilledJournal() && !locks.hasWriter() && !original.hasChanged()) {
            return false;
        }
        try {
            // An immutable file is read without any lock, but also without its WAL.
            const bool needsWal = original.walMode() && original.walBytes() > 0;
            sqlite::Connection connection(original.path(),
                                          needsWal ? sqlite::OpenMode::ReadOnly : sqlite::OpenMode::Immutable);
            connection.execute("BEGIN; SELECT count(*) FROM sqlite_schema");
            use(connection);
            return true;
        } catch (const sqlite::Error& error) {
            if (sqlite::isDamage(error.code()) && !locks.beingWritten() && !original.hasChanged()) {
                original.refuse(error);
            }
        }
        std::this_thread::sleep_for(5ms);
    }
    return false;
}

} // namespace pragmascope
