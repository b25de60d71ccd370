#include "core/watcher/watcher.h"

#include "core/protocol/trial_spec.h"
#include "core/support/errors.h"
#include "core/support/lists.h"
#include "core/support/random.h"
#include "core/watcher/lock_ledger.h"

#include <algorithm>
#include <map>

namespace pragmascope {
namespace {

constexpr int samplesBetweenLanes = 5;

class Watcher {
public:
    explicit Watcher(const WatchRequest& request) : request_(request), files_(request.database) {}

    void run() {
        const TimePoint end = request_.length ? began_ + *request_.length : TimePoint::max();
        // Two lists are needed to tell a reader that stays.
        lookAtEveryHolder();
        lookAtEveryHolder();
        bool everExisted = false;
        bool goesOn = true;
        for (int samples = 1; goesOn; ++samples) {
            const TimePoint due = std::min(began_ + samples * sampleInterval, end);
            goesOn = lookUntil(due) && due < end;
            everExisted = everExisted || files_.access() != FileAccess::Missing;
            files_.findFiles();
            lookAtEveryHolder();
            WatchSample sample = ledger_.takeSample();
            sample.state.access = files_.access();
            sample.state.journalMode = files_.journalMode();
            sample.state.walBytes = files_.walBytes();
            if (samples % samplesBetweenLanes == 1 || !goesOn) {
                sample.capture = ledger_.lanes();
            }
            request_.send(sample);
            // After a suspension, the samples that were missed are not made up for.
            samples = std::max(samples, static_cast<int>((Clock::now() - began_) / sampleInterval));
        }
        if (!everExisted && files_.access() == FileAccess::Missing) {
            throw InputError(request_.database.string() + " does not exist");
        }
    }

private:
    // Looks at even intervals could keep step with an application's timer, and always miss it.
    bool lookUntil(TimePoint due) {
        while (true) {
            const TimePoint next =
                Clock::now() + watchInterval / 2 + Duration(random_.between(0, watchInterval.count()));
            if (!request_.sleepUntil(std::min(next, due))) {
                return false;
            }
            if (next >= due) {
                return true;
            }
            if (files_.access() == FileAccess::Readable) {
                lookQuickly();
            }
        }
    }

    // A quick look names one reader of each slot. One that the last two lists had is taken to be still there.
    void lookQuickly() {
        const FileChanges changes = files_.readChanges();
        std::vector<SeenLock> locks = files_.someLocks();
        const bool isExclusive = std::ranges::count(locks, WatchedLock::Exclusive, &SeenLock::lock) > 0;
        std::erase_if(lastingReaders_, [&](const SeenLock& reader) {
            // A writer's own snapshot is not listed, and can hide the others on its slot.
            return isExclusive || std::ranges::none_of(locks, [&](const SeenLock& each) {
                       return isAWriteLock(each.lock) || (each.lock == reader.lock && each.slot == reader.slot);
                   });
        });
        for (const SeenLock& reader : lastingReaders_) {
            const auto isItWriting = [&](const SeenLock& each) {
                return each.process == reader.process && each.lock >= WatchedLock::Reserved;
            };
            if (std::ranges::none_of(locks, isItWriting)) {
                addIfNew(locks, reader);
            }
        }
        ledger_.addLook(Clock::now(), locks, changes, files_.wal());
    }

    void lookAtEveryHolder() {
        WatchedFiles::Listing listing = files_.allLocks();
        const FileChanges changes = files_.readChanges();
        // The list leaves out the processes of other containers.
        for (const SeenLock& seen : files_.someLocks()) {
            if (seen.process == host::unseenProcess) {
                addIfNew(listing.locks, seen);
            }
        }
        std::map<SeenLock, std::uint32_t> readers;
        lastingReaders_.clear();
        for (const SeenLock& seen : listing.locks) {
            if (seen.lock == WatchedLock::Read || seen.lock == WatchedLock::Shared) {
                const std::uint32_t mark = readers[seen] = files_.wal() ? files_.wal()->marks.at(seen.slot) : 0;
                if (const auto before = listedReaders_.find(seen);
                    before != listedReaders_.end() && before->second == mark) {
                    lastingReaders_.push_back(seen);
                }
            }
        }
        listedReaders_ = std::move(readers);
        ledger_.addLook(Clock::now(), listing.locks, changes, files_.wal());
        ledger_.addListing(listing);
    }

    const WatchRequest& request_;
    WatchedFiles files_;
    TimePoint began_ = Clock::now();
    LockLedger ledger_{began_};
    Random random_{1};
    std::map<SeenLock, std::uint32_t> listedReaders_; ///< Each has the mark that it had in the last list.
    std::vector<SeenLock> lastingReaders_;
};

} // namespace

void watchDatabase(const WatchRequest& request) {
    Watcher(request).run();
}

} // namespace pragmascope
