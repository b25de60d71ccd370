#include "core/findings/watch_findings.h"

#include "core/findings/cell_evidence.h"
#include "core/summaries/watch_summaries.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr auto recordIt = "To find the statements and a fix, record the application, as with `pragmascope record`.";

class WatchExplainer {
public:
    explicit WatchExplainer(const Result& result)
        : result_(result), watch_(*result.watch()), length_(result.cells.front().measured()) {}

    std::vector<Finding> explain() {
        findLongWrite();
        watch_.isInWalMode() ? findPinnedWal() : findLongRead();
        findBusyLock();
        findSeveralWriters();
        findWhatIsNotVisible();
        return std::move(findings_);
    }

private:
    void add(FindingKind kind, std::string title, std::string summary, std::string evidence,
             CauseView view = CauseView::Lanes) {
        Finding& finding = findings_.emplace_back(kind, std::move(title), std::move(summary), std::move(evidence));
        finding.showing = isCause(kind) ? std::optional(Finding::EvidenceView{view}) : std::nullopt;
    }

    const LockHolder* stoppedHolder(bool ofAWriteLock) const {
        const auto found = std::ranges::find_if(watch_.state.holders, [&](const LockHolder& each) {
            return each.process.state == host::ProcessState::Stopped && isAWriteLock(each.lock) == ofAWriteLock;
        });
        return found == watch_.state.holders.end() ? nullptr : &*found;
    }

    static std::string describeStopped(const WatchedProcess& process) {
        return fmt::format("The process is stopped, as by Ctrl-Z or a debugger, and keeps its locks until it goes on "
                           "(kill -CONT {}) or ends.",
                           process.pid);
    }

    // Says what the holder is doing, if it still has the lock.
    std::string describeHolder(const ProcessActivity& holder, const std::string& ifIdle) const {
        const auto held = std::ranges::find_if(watch_.state.holders, [&](const LockHolder& each) {
            return each.process.pid == holder.process.pid && (each.heldFor >= longHold || isAGlance(result_));
        });
        if (held == watch_.state.holders.end()) {
            return holder.use.stoppedWithALock ? "The process was stopped meanwhile." : "That transaction has ended.";
        }
        if (held->process.state == host::ProcessState::Stopped) {
            return describeStopped(held->process);
        }
        return held->process.state == host::ProcessState::Sleeping ? "It still has the lock, and is asleep: " + ifIdle
                                                                   : "It still has the lock.";
    }

    void findLongWrite() {
        const ProcessActivity* longest = watch_.leaderIn(&LockUse::longestWrite);
        if (const LockHolder* stopped = stoppedHolder(true)) {
            add(FindingKind::LongWriteLock, stopped->process.name() + " is stopped, and holds the write lock",
                "No other process can write", describeStopped(stopped->process));
        } else if (longest && longest->use.longestWrite >= longHold / 4 &&
                   longest->use.waitingForReaders < longest->use.longestWrite / 2) {
            add(FindingKind::LongWriteLock,
                fmt::format("{} held the write lock for {} without a commit", longest->process.name(),
                            formatDuration(longest->use.longestWrite)),
                "Every other writer had to wait",
                fmt::format(
                    "A writer whose busy timeout is shorter than that fails with “database is locked”. {} {}",
                    describeHolder(*longest,
                                   "it waits for something else in its transaction, or has forgotten to commit."),
                    recordIt));
        }
    }

    void findLongRead() {
        const ProcessActivity* reader = watch_.leaderIn(&LockUse::longestRead);
        const Duration waited = watch_.totalUse().waitingForReaders;
        const bool blocksAWriter = waited >= std::min(longHold / 4, length_ / 2);
        if (!reader || !(reader->use.stoppedWithALock || (blocksAWriter && reader->use.longestRead >= waited / 4))) {
            return;
        }
        add(FindingKind::LongReadLock,
            fmt::format("{} kept a read open for {}{}", reader->process.name(), isAGlance(result_) ? "at least " : "",
                        formatDuration(reader->use.longestRead)),
            "No other process can commit during a read",
            fmt::format("With a rollback journal a commit waits until every reader has gone{}. {} In WAL mode readers "
                        "hold no writer up.",
                        waited > 0s ? ", and writers waited so for " + formatDuration(waited) : "",
                        describeHolder(*reader, "it has left a transaction or a cursor open.")));
    }

    void findPinnedWal() {
        const ProcessActivity* reader = watch_.leaderIn(&LockUse::longestRead);
        const bool isFarBehind = reader && reader->use.framesBehind >= usualCheckpointFrames;
        const Duration enough = isFarBehind ? std::min(longHold, length_ * 3 / 4) : 2 * longHold;
        if (reader && (reader->use.longestRead >= enough || reader->use.stoppedWithALock)) {
            add(FindingKind::PinnedWal,
                fmt::format("{} pinned the WAL for {}{}", reader->process.name(), isAGlance(result_) ? "at least " : "",
                            formatDuration(reader->use.longestRead)),
                "No checkpoint can pass its snapshot",
                fmt::format(
                    "Its snapshot fell {} behind, and the WAL reached {}. The WAL grows until that read ends. {}",
                    formatCount(reader->use.framesBehind, "frame"),
                    formatBytes(result_.cells.front().walBytes().value_or(0)),
                    describeHolder(*reader, "it has left a transaction or a cursor open.")),
                CauseView::Wal);
        } else if (watch_.state.wal && watch_.state.wal->frames >= 4 * usualCheckpointFrames &&
                   watch_.walRestarts == 0 && watch_.commits > 0 && !isAGlance(result_)) {
            add(FindingKind::WalGrowing,
                "The WAL grew to " + formatCount(watch_.state.wal->frames, "frame") + ", and never restarted",
                "SQLite usually restarts it at 1,000",
                watch_.checkpoints > 0
                    ? "Checkpoints ran, and no single reader stayed for long. So some reader always had a snapshot "
                      "open, and the WAL can restart only when none has. A TRUNCATE checkpoint on a timer waits for "
                      "that."
                    : "No checkpoint copied a frame. Either wal_autocheckpoint is off or very high, and nothing else "
                      "checkpoints, or readers keep an old snapshot in use between them.",
                CauseView::Wal);
        }
    }

    void findBusyLock() {
        const double share = std::min(toSeconds(watch_.totalUse().writing) / toSeconds(length_), 1.0);
        const ProcessActivity* leader = watch_.leaderIn(&LockUse::writing);
        if (leader && share >= 0.5 && findings_.empty() && !isAGlance(result_)) {
            add(FindingKind::BusyWriteLock, "The write lock was taken for " + formatShare(share) + " of the time",
                "Writers often have to wait",
                fmt::format("{} held it most, for {} of the time. Waiting writers keep no queue, so one of them can "
                            "miss the lock until its timeout ends. {}",
                            leader->process.name(), formatShare(toSeconds(leader->use.writing) / toSeconds(length_)),
                            recordIt));
        }
    }

    void findSeveralWriters() {
        const auto writers =
            std::ranges::count_if(watch_.processes, [](const auto& each) { return each.use.writing > 0s; });
        if (writers < 2 || watch_.commits == 0) {
            return;
        }
        add(FindingKind::SharedByWriters, formatCount(writers, "process") + " write to this database",
            "A watch cannot see whether their writes fail",
            fmt::format("When two writers meet, a transaction that has read first fails at once with “database is "
                        "locked”, whatever its timeout.{} A refusal leaves no trace outside the process. {}",
                        watch_.isInWalMode() ? ""
                                             : " With a rollback journal, each commit also shuts every reader out.",
                        recordIt));
    }

    void findWhatIsNotVisible() {
        const auto caveat = [this](const char* title, const char* summary, const char* evidence) {
            add(FindingKind::NotVisible, title, summary, evidence);
            findings_.back().mergeKey = title;
        };
        if (watch_.state.access == FileAccess::NoRights || (watch_.state.journalMode == "wal" && !watch_.state.wal)) {
            caveat("You have no right to read the database's files", "Commits and frames are not seen",
                   "The holders of locks are still named, from five looks a second. Watch as the files' owner to see "
                   "the rest.");
        }
        if (std::ranges::count(watch_.processes, host::unseenProcess,
                               [](const auto& each) { return each.process.pid; }) > 0) {
            caveat("A lock was held by a process that cannot be seen from here", "It is probably in another container",
                   "Watch from inside that container, or from the machine that runs it, to get its name. A lock that "
                   "is taken over a network file system has no process either.");
        }
        if (watch_.walCameOrWent) {
            caveat("The WAL was deleted and made again", "There may have been more commits than were counted",
                   "The last connection to close checkpoints and deletes the WAL, and the count of commits with it. An "
                   "application that connects for each request pays for that again and again.");
        }
    }

    const Result& result_;
    const WatchRecord& watch_;
    Duration length_;
    std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> findingsOfWatch(const Result& result) {
    return WatchExplainer(result).explain();
}

} // namespace pragmascope
