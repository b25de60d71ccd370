#include "core/datasets/snapshot.h"

#include "core/datasets/database_locks.h"
#include "core/sqlite/copying.h"
#include "core/support/format.h"

#include <fcntl.h>
#include <sqlite3.h>

#include <cstring>
#include <thread>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

constexpr std::int64_t bytesABackupStep = 4 << 20;
/// Both files' blocks fit in the processor's cache together.
constexpr std::size_t bytesABlock = std::size_t{128} << 10;
constexpr std::int64_t bytesBetweenLooks = 4 << 20;
/// Syncing as the copy grows leaves no long sync for the end, during which Stop would not be heard.
constexpr std::int64_t bytesBetweenSyncs = 64 << 20;
/// Checking a larger snapshot would take many times as long as copying it. Counting its rows walks it all the same.
constexpr std::int64_t largestChecked = 32 << 20;
/// How long to wait for a pause in the commits, or for a lock to be given up.
constexpr Duration snapshotTimeout = 4s;
/// A file's time moves in steps, so two writes that are closer than this may leave the same time.
constexpr Duration fileTimeStep = 20ms;

class SnapshotTaker {
public:
    SnapshotTaker(const Original& original, fs::path target, const JobMonitor& monitor, Blocking blocking)
        : original_(original), target_(std::move(target)), monitor_(monitor), blocking_(blocking),
          locks_(original.path()) {}

    void take() {
        bool taken = !(original_.walMode() && locks_.inUse()) && tryToCopyBytes();
        // A pass that fails ends early, so a large file needs time for a few whole ones.
        const TimePoint deadline = Clock::now() + snapshotTimeout + 3 * passTime_;
        while (!taken) {
            if (Clock::now() > deadline) {
                giveUp();
            }
            taken = tryAgain();
            if (!taken) {
                monitor_({Phase::WaitingForAPause, 0});
                std::this_thread::sleep_for(200us);
            }
        }
        locks_.release();
        // This plays back a journal or a WAL that was copied, and removes it.
        sqlite::Connection(target_).execute("SELECT count(*) FROM sqlite_schema");
        FileDescriptor(target_, O_RDONLY).sync();
    }

private:
    bool tryAgain() {
        if (Original(original_.path()).walMode()) {
            // With this lock, the side files of an owner that opens and closes for each request stay once they appear.
            if (!locks_.tryToShare()) {
                return false;
            }
            const bool hasSideFiles = fs::exists(original_.sideFile("-wal")) && fs::exists(original_.sideFile("-shm"));
            return hasSideFiles ? tryToBackUp() : tryToCopyBytes();
        }
        // The slow first pass is never made under the lock.
        if (blocking_ == Blocking::Allowed && hasDraft_) {
            return locks_.tryToShare() && tryToCopyBytes();
        }
        locks_.release();
        return tryToCopyBytes();
    }

    bool tryToCopyBytes() {
        const Original before(original_.path());
        const auto isDisturbed = [&] {
            return (before.walMode() ? locks_.inUse() : locks_.beingWritten()) || before.hasChanged();
        };
        const bool disturbedAtStart = isDisturbed();
        if (disturbedAtStart && hasDraft_) {
            return false;
        }
        // A transaction that is rolled back leaves the header as it was, so only the file's time would show it.
        const bool timeWouldShowAWrite =
            fs::file_time_type::clock::now() - fs::last_write_time(before.path()) > fileTimeStep;
        const std::optional<bool> mended = mendDraft(before);
        if (!mended || disturbedAtStart || !tryToCopySideFiles(before) || isDisturbed()) {
            return false;
        }
        return timeWouldShowAWrite || !*mended || isBlocking(before);
    }

    bool isBlocking(const Original& now) const { return locks_.isShared() && !now.walMode(); }

    // Makes the draft equal to the file, and says whether the draft changed. Gives up with nothing if the file changes.
    std::optional<bool> mendDraft(const Original& before) {
        const TimePoint began = Clock::now();
        const FileDescriptor draft(target_, O_RDWR | O_CREAT);
        const std::int64_t total = before.bytes();
        Phase phase = hasDraft_ ? Phase::WaitingForAPause : Phase::Snapshotting;
        phase = isBlocking(before) ? Phase::SnapshottingAndBlocking : phase;
        bool mended = sizeOf(target_) != total;
        for (std::int64_t at = 0; at < total; at += bytesABlock) {
            if (at % bytesBetweenLooks == 0) {
                monitor_({phase, static_cast<double>(at) / static_cast<double>(total)});
                if (hasDraft_ && at > 0 && before.hasChanged()) {
                    passTime_ = std::max(passTime_, (Clock::now() - began) * (total / at));
                    return std::nullopt;
                }
            }
            if (!hasDraft_ && at > 0 && at % bytesBetweenSyncs == 0) {
                draft.sync();
            }
            const std::span<char> block = locks_.file().readAt(at, block_);
            const std::span<char> drafted = draft.readAt(at, std::span(draftedBlock_).first(block.size()));
            if (drafted.size() != block.size() || std::memcmp(block.data(), drafted.data(), block.size()) != 0) {
                draft.writeAt(at, block);
                mended = true;
            }
        }
        fs::resize_file(target_, total);
        passTime_ = Clock::now() - began;
        hasDraft_ = true;
        return mended;
    }

    // What a crash has left is played back in the copy. Returns false if a side file has gone meanwhile.
    bool tryToCopySideFiles(const Original& before) {
        removeDraftSideFiles();
        const auto copy = [&](const char* suffix) {
            copyAndSync(before.sideFile(suffix), fs::path(target_) += suffix,
                        [this](const Progress& progress) { monitor_({Phase::Snapshotting, progress.fraction}); });
        };
        try {
            if (before.walBytes() > 0) {
                copy("-wal");
            }
            if (before.hasFilledJournal() && !locks_.hasWriter()) {
                copy("-journal");
            }
        } catch (const std::system_error& error) {
            if (error.code() != std::errc::no_such_file_or_directory) {
                throw;
            }
            return false;
        }
        return true;
    }

    void removeDraftSideFiles() const {
        for (const char* suffix : {"-wal", "-journal"}) {
            fs::remove(fs::path(target_) += suffix);
        }
    }

    bool tryToBackUp() {
        sqlite::Connection source(original_.path(), sqlite::OpenMode::ReadOnly);
        try {
            // Without a read of its own, every commit by the owner would start the backup again.
            source.execute("PRAGMA cache_size = -500; BEGIN; SELECT count(*) FROM sqlite_schema");
        } catch (const sqlite::Error& error) {
            if (sqlite::isDamage(error.code())) {
                throw;
            }
            // A reader that may not write has to wait while the owner sets up or updates the wal-index.
            obstacle_ = error;
            return false;
        }
        removeDraftSideFiles();
        fs::remove(target_);
        sqlite::Connection copy(target_, sqlite::OpenMode::Create);
        copy.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500");
        const FileDescriptor growing(target_, O_RDONLY);
        const std::int64_t pagesAStep = bytesABackupStep / source.queryInteger("PRAGMA page_size");
        std::int64_t steps = 0;
        sqlite::backUp(source, copy, static_cast<int>(pagesAStep), [&](double done) {
            if (++steps % (bytesBetweenSyncs / bytesABackupStep) == 0) {
                growing.sync();
            }
            monitor_({Phase::Snapshotting, done});
        });
        return true;
    }

    [[noreturn]] void giveUp() const {
        if (original_.walMode() || blocking_ == Blocking::Allowed ||
            Original(original_.path()).changeCounter() == original_.changeCounter()) {
            original_.refuse(obstacle_);
        }
        throw BlockingNeeded(
            original_.path().string() +
            " was not copied, because its application commits too often for a copy that takes no lock. Choose a backup "
            "of it, or allow blocking (--allow-blocking). The application's commits would then wait for about " +
            formatDuration(std::chrono::ceil<std::chrono::milliseconds>(passTime_)) +
            ", and fail if their busy timeout is shorter");
    }

    const Original& original_;
    fs::path target_;
    const JobMonitor& monitor_;
    Blocking blocking_;
    DatabaseLocks locks_;
    bool hasDraft_ = false; ///< The target holds every page, though perhaps from several commits.
    Duration passTime_{};   ///< How long a whole pass over the file takes.
    sqlite::Error obstacle_{sqlite::ResultCode{SQLITE_BUSY}, "database is locked"};
    std::vector<char> block_ = std::vector<char>(bytesABlock);
    std::vector<char> draftedBlock_ = std::vector<char>(bytesABlock);
};

// quick_check also reports rows that break a constraint, and fails on a function that only the application has. Neither
// is damage.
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

void takeSnapshot(const Original& original, const fs::path& target, const JobMonitor& monitor, Blocking blocking) {
    try {
        SnapshotTaker(original, target, monitor, blocking).take();
        if (sizeOf(target) <= largestChecked) {
            checkPages(target, monitor);
        }
    } catch (const sqlite::Error& error) {
        if (sqlite::isWriteFailure(error.code())) {
            throw; // The cache's disk has failed, which is no fault of the file.
        }
        original.refuse(error);
    }
}

} // namespace pragmascope
