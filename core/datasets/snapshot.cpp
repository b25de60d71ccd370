#include "core/datasets/snapshot.h"

#include "core/datasets/files.h"
#include "core/datasets/schema_reader.h"
#include "core/sqlite/copying.h"
#include "core/support/errors.h"

#include <fcntl.h>
#include <sqlite3.h>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

constexpr std::int64_t bytesAStep = 4 << 20;
constexpr std::int64_t bytesBetweenSyncs = 64 << 20;
/// Checking a larger one would take many times as long as copying it. Counting its rows walks it all the same.
constexpr std::int64_t largestChecked = 32 << 20;

void backUp(const Original& original, const fs::path& target, const JobMonitor& monitor) {
    const Phase phase = original.walMode() ? Phase::Snapshotting : Phase::SnapshottingAndBlocking;
    monitor({phase, 0});
    sqlite::Connection source = original.open();
    // Without a read of its own, every commit by the owner would start the backup again.
    source.execute("BEGIN; SELECT count(*) FROM sqlite_schema");
    const std::int64_t pagesAStep = bytesAStep / source.queryInteger("PRAGMA page_size");
    sqlite::Connection copy(target, sqlite::OpenMode::Create);
    copy.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500");
    source.execute("PRAGMA cache_size = -500");
    const FileDescriptor growing(target, O_RDONLY);
    std::int64_t steps = 0;
    sqlite::backUp(source, copy, static_cast<int>(pagesAStep), [&](double done) {
        // A sync would keep the owner waiting for longer. Otherwise it leaves no long one for the end, deaf to Stop.
        if (original.walMode() && ++steps % (bytesBetweenSyncs / bytesAStep) == 0) {
            growing.sync();
        }
        monitor({phase, done});
    });
}

// For a database that nobody is using. Recovery then happens in the copy. False if it changed meanwhile after all.
bool copyItsFiles(const Original& original, const fs::path& target, const JobMonitor& monitor) {
    const JobMonitor snapshotting = [&](const Progress& progress) {
        monitor({Phase::Snapshotting, progress.fraction});
    };
    for (const char* suffix : {"", "-wal", "-journal"}) {
        if (const fs::path file = fs::path(original.path()) += suffix; fs::exists(file)) {
            copyAndSync(file, fs::path(target) += suffix, snapshotting);
        }
    }
    if (Original(original.path()).fingerprint() != original.fingerprint()) {
        return false;
    }
    sqlite::Connection(target).execute("SELECT count(*) FROM sqlite_schema");
    return true;
}

bool tryToCopy(const Original& original, const fs::path& target, const JobMonitor& monitor) {
    if (original.isClosed()) {
        return copyItsFiles(original, target, monitor);
    }
    try {
        backUp(original, target, monitor);
        return true;
    } catch (const sqlite::Error& error) {
        if (!Original::needsRecovery(error)) {
            throw;
        }
    }
    return copyItsFiles(original, target, monitor);
}

// It also reports rows that break a constraint, and fails on a function that only the application has. Neither is
// damage.
void checkPages(const fs::path& snapshot, const JobMonitor& monitor) {
    sqlite::Connection connection(snapshot, sqlite::OpenMode::Immutable);
    std::string verdict;
    try {
        connection.execute("PRAGMA ignore_check_constraints = ON");
        connection.supervise(
            [&] { monitor({Phase::Snapshotting, 1}); },
            [&] { verdict = std::get<std::string>(connection.prepare("PRAGMA quick_check(1)").firstColumn().at(0)); });
    } catch (const sqlite::Error& error) {
        if (sqlite::isBreakdown(error.code())) {
            throw;
        }
    }
    if (verdict.starts_with("***") && !verdict.ends_with("is never used")) {
        throw sqlite::Error(sqlite::ResultCode{SQLITE_CORRUPT}, verdict.substr(verdict.rfind('\n') + 1));
    }
}

} // namespace

void takeSnapshot(const Original& original, const fs::path& target, const JobMonitor& monitor) {
    constexpr int mostTries = 3;
    try {
        Original now = original;
        for (int tries = 1; !tryToCopy(now, target, monitor); ++tries) {
            if (tries == mostTries) {
                throw InputError(original.path().string() + " keeps changing, though no connection stays open on it. "
                                                            "Choose a backup of it");
            }
            now = Original(original.path());
            for (const char* suffix : {"", "-wal", "-journal"}) {
                fs::remove(fs::path(target) += suffix);
            }
        }
        FileDescriptor(target, O_RDONLY).sync();
        if (sizeOf(target) <= largestChecked) {
            checkPages(target, monitor);
        }
    } catch (const sqlite::Error& error) {
        if (sqlite::isWriteFailure(error.code())) {
            throw; // Of the cache's disk, and so no fault of the file.
        }
        original.refuse(error);
    }
}

bool hasLayout(const fs::path& snapshot, const DatasetSpec& spec) {
    sqlite::Connection connection(snapshot, sqlite::OpenMode::Immutable);
    const std::int64_t pageSize = connection.queryInteger("PRAGMA page_size");
    const std::string autoVacuum = autoVacuumOf(connection);
    return spec.pageSize.value_or(pageSize) == pageSize && spec.autoVacuum.value_or(autoVacuum) == autoVacuum;
}

void rebuildSnapshot(const fs::path& snapshot, const DatasetSpec& spec, const fs::path& target,
                     const JobMonitor& monitor) {
    const bool walMode = Original(snapshot).walMode();
    try {
        sqlite::Connection connection(snapshot, sqlite::OpenMode::Immutable);
        connection.execute("SELECT count(*) FROM sqlite_schema");
        if (spec.pageSize) {
            connection.setPragma("page_size", *spec.pageSize);
        }
        const auto total = static_cast<double>(sizeOf(snapshot));
        const auto poll = [&] {
            monitor({Phase::Building, std::min(1.0, static_cast<double>(sizeOf(target)) / total)});
        };
        connection.supervise(poll, [&] { sqlite::vacuumInto(connection, target); });

        // From a file in WAL mode, VACUUM INTO keeps the page size. Its copy is in a rollback mode.
        const bool needsASecondPass = !hasLayout(target, spec);
        sqlite::Connection copy(target);
        if (needsASecondPass) {
            copy.setPragma("page_size", spec.pageSize.value_or(copy.queryInteger("PRAGMA page_size")));
            copy.setPragma("auto_vacuum", spec.autoVacuum.value_or(autoVacuumOf(copy)));
            copy.supervise(poll, [&] { copy.execute("VACUUM"); });
        }
        copy.setPragma("journal_mode", walMode ? "wal" : "delete");
    } catch (const sqlite::Error& error) {
        if (sqlite::isWriteFailure(error.code())) {
            throw;
        }
        throw InputError(spec.file + " cannot be rebuilt with another page size or auto-vacuum mode: " +
                         std::string(error.message()));
    }
    FileDescriptor(target, O_RDONLY).sync();
}

} // namespace pragmascope
