#include "core/watcher/lock_ledger.h"

#include <algorithm>
#include <utility>

namespace pragmascope {
namespace {

constexpr std::size_t mostLanes = 32;

LaneState laneStateOf(WatchedLock lock) {
    if (lock == WatchedLock::Pending || lock == WatchedLock::Checkpoint) {
        return lock == WatchedLock::Pending ? LaneState::Waiting : LaneState::Checkpointing;
    }
    return isAWriteLock(lock) ? LaneState::Writing : LaneState::Reading;
}

WatchedProcess watchedProcessOf(pid_t process) {
    const auto [command, state] = host::identityOf(process);
    return {process, command, state, host::commandLineOf(process)};
}

} // namespace

int LockLedger::placeOf(pid_t process) {
    if (const auto known = places_.find(process); known != places_.end()) {
        return known->second;
    }
    if (std::ssize(processes_) >= mostWatchedProcesses - 1) {
        processes_.resize(mostWatchedProcesses, {{.command = "further processes"}});
        return mostWatchedProcesses - 1;
    }
    // A process may be gone by the end of the sample, so it is named at once.
    processes_.push_back({watchedProcessOf(process)});
    return places_[process] = static_cast<int>(processes_.size()) - 1;
}

LockUse& LockLedger::useOf(pid_t process) {
    return uses_[placeOf(process)];
}

void LockLedger::addListing(const WatchedFiles::Listing& listing) {
    const Duration since = lookedAt_ - std::exchange(listedAt_, lookedAt_);
    for (const pid_t process : listing.connected) {
        const bool reads = std::ranges::any_of(listing.locks, [&](const SeenLock& each) {
            return each.process == process && laneStateOf(each.lock) == LaneState::Reading;
        });
        useOf(process).reading += reads ? since : 0s;
    }
}

// A commit ends a write, and in a rollback mode it proves that every reader let go. A climb up the ladder goes on.
LockLedger::Hold LockLedger::holdFor(const SeenLock& seen, TimePoint now, bool committed) const {
    const auto mark =
        seen.lock == WatchedLock::Read && wal_ ? std::optional<std::int64_t>(wal_->marks.at(seen.slot)) : std::nullopt;
    for (const auto& [earlier, hold] : holds_) {
        const bool isTheSame = earlier == seen || (earlier.process == seen.process && isAWriteLock(earlier.lock) &&
                                                   isAWriteLock(seen.lock));
        const bool outlivesACommit = seen.lock == WatchedLock::Read || seen.lock == WatchedLock::Checkpoint;
        if (isTheSame && hold.mark == mark && (!committed || outlivesACommit)) {
            return hold;
        }
    }
    return {now, mark};
}

void LockLedger::book(const SeenLock& seen, Hold& hold, TimePoint now) {
    LockUse& use = useOf(seen.process);
    if (isAWriteLock(seen.lock)) {
        use.longestWrite = std::max(use.longestWrite, now - hold.since);
    } else if (seen.lock == WatchedLock::Shared) {
        use.longestRead = std::max(use.longestRead, now - hold.since);
    } else if (hold.mark && std::cmp_less(*hold.mark, wal_->frames) &&
               (seen.slot > 0 || wal_->backfilled < wal_->frames)) {
        hold.behindSince = hold.behindSince.value_or(now);
        use.longestRead = std::max(use.longestRead, now - *hold.behindSince);
        use.framesBehind =
            std::max(use.framesBehind, wal_->frames - std::max<std::int64_t>(*hold.mark, wal_->backfilled));
    }
}

void LockLedger::addLook(TimePoint now, const std::vector<SeenLock>& locks, const FileChanges& changes,
                         const std::optional<WalIndexHead>& wal) {
    wal_ = wal;
    sample_.commits += changes.commits;
    sample_.checkpoints += changes.framesBackfilled > 0 ? 1 : 0;
    sample_.walRestarts += changes.walRestarted ? 1 : 0;
    sample_.walCameOrWent = sample_.walCameOrWent || changes.walCameOrWent;
    framesOfTheCheckpoint_ += changes.framesBackfilled;
    std::map<SeenLock, Hold> holds;
    for (const SeenLock& seen : locks) {
        book(seen, holds[seen] = holdFor(seen, now, changes.commits > 0), now);
        useOf(seen.process).writing += isAWriteLock(seen.lock) ? now - lookedAt_ : 0s;
        useOf(seen.process).waitingForReaders += seen.lock == WatchedLock::Pending ? now - lookedAt_ : 0s;
    }
    endCheckpoints(holds, now);
    extendLanes(locks);
    holds_ = std::move(holds);
    lookedAt_ = now;
}

void LockLedger::endCheckpoints(const std::map<SeenLock, Hold>& goingOn, TimePoint now) {
    for (const auto& [seen, hold] : holds_) {
        if (seen.lock == WatchedLock::Checkpoint && !goingOn.contains(seen)) {
            sample_.checkpointSpans.push_back({hold.since - sampledAt_, now - hold.since,
                                               connectionId(0, placeOf(seen.process)), framesOfTheCheckpoint_});
        }
    }
    if (std::ranges::none_of(goingOn, [](const auto& each) { return each.first.lock == WatchedLock::Checkpoint; })) {
        framesOfTheCheckpoint_ = 0;
    }
}

void LockLedger::extendLanes(const std::vector<SeenLock>& locks) {
    std::map<int, LaneState> states;
    for (const int place : std::exchange(busyPlaces_, {})) {
        states[place] = LaneState::Idle;
    }
    for (const SeenLock& seen : locks) {
        LaneState& state = states[placeOf(seen.process)];
        state = std::max(state, laneStateOf(seen.lock));
    }
    for (const auto& [place, state] : states) {
        std::deque<StateChange>& lane = processes_[place].lane;
        if (lane.empty() || lane.back().state != state) {
            lane.push_back({lookedAt_, state});
        }
        while (lane.size() > 1 && lane[1].at < lookedAt_ - laneLength) {
            lane.pop_front();
        }
        if (state != LaneState::Idle) {
            busyPlaces_.push_back(place);
        }
    }
}

void LockLedger::addHolders(WatchSample& sample) {
    for (const auto& [seen, hold] : holds_) {
        const int place = placeOf(seen.process);
        // The last place is shared by every process beyond the limit.
        const WatchedProcess& known = processes_[place].identity;
        const WatchedProcess process = known.pid == seen.process ? known : watchedProcessOf(seen.process);
        sample.state.holders.push_back({process, seen.lock, hold.mark, lookedAt_ - hold.since});
        uses_[place].stoppedWithALock = process.state == host::ProcessState::Stopped;
        if (hold.mark && (!sample.state.wal->oldestReader || *hold.mark < sample.state.wal->oldestReader->frame)) {
            sample.state.wal->oldestReader = {*hold.mark, connectionId(0, place)};
        }
    }
    std::ranges::stable_sort(sample.state.holders, {}, [](const LockHolder& each) {
        return std::tuple(!isAWriteLock(each.lock), each.mark, -each.heldFor);
    });
}

WatchSample LockLedger::takeSample() {
    WatchSample sample = std::exchange(sample_, {});
    sample.length = lookedAt_ - std::exchange(sampledAt_, lookedAt_);
    if (wal_) {
        sample.state.wal = {wal_->frames, wal_->backfilled};
    }
    for (const auto& [place, use] : uses_) {
        WatchedProcess& process = processes_[place].identity;
        const auto [command, state] = host::identityOf(process.pid);
        process.command = command.empty() ? process.command : command;
        process.state = state;
    }
    addHolders(sample);
    for (const auto& [place, use] : std::exchange(uses_, {})) {
        sample.processes.push_back({place, processes_[place].identity, use});
    }
    return sample;
}

Capture LockLedger::lanes() const {
    const TimePoint from = std::max(began_, lookedAt_ - laneLength);
    Capture capture{lookedAt_ - from};
    for (int place = 0; place < std::ssize(processes_); ++place) {
        const std::deque<StateChange>& changes = processes_[place].lane;
        if (changes.empty() || (changes.back().state == LaneState::Idle && changes.back().at < from)) {
            continue;
        }
        if (capture.lanes.size() == mostLanes) {
            ++capture.leftOut;
            continue;
        }
        Lane& lane = capture.lanes.emplace_back(connectionId(0, place), std::vector<LaneStep>(1), capture.length);
        for (const auto& [at, state] : changes) {
            const auto time = std::chrono::duration_cast<LaneTime>(std::max(at, from) - from);
            (time == lane.steps.back().at ? lane.steps.back() : lane.steps.emplace_back()) = LaneStep{time, state};
        }
    }
    return capture;
}

} // namespace pragmascope
