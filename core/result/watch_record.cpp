#include "core/result/watch_record.h"

#include <algorithm>

namespace pragmascope {
namespace {

Sample asTrialSample(const WatchSample& seen) {
    Sample sample{.length = seen.length,
                  .groups = std::vector<GroupSample>(1),
                  .walBytes = seen.state.walBytes,
                  .wal = seen.state.wal,
                  .checkpoints = seen.checkpointSpans,
                  .capture = seen.capture};
    GroupSample& group = sample.groups.front();
    LockUse use;
    for (const ProcessActivity& process : seen.processes) {
        use += process.use;
    }
    // A hold that only one look saw was shorter than the time between looks, and is not drawn.
    if (use.longestWrite > 0s) {
        group.tally.latency.record(use.longestWrite);
    }
    group.tally.successes = seen.commits;
    group.tally.probe.emplace().counts[ProbeCount::WalRestarts] = seen.walRestarts;
    group.tally.probe->counts[ProbeCount::Checkpoints] = seen.checkpoints;
    return sample;
}

} // namespace

void WatchRecord::add(const WatchSample& sample, TrialRecord& trial) {
    state = sample.state;
    commits += sample.commits;
    checkpoints += sample.checkpoints;
    walRestarts += sample.walRestarts;
    walCameOrWent = walCameOrWent || sample.walCameOrWent;
    for (const ProcessActivity& seen : sample.processes) {
        processes.resize(std::max<std::size_t>(processes.size(), std::clamp(seen.place + 1, 1, mostWatchedProcesses)));
        ProcessActivity& kept = processes.at(seen.place);
        kept.place = seen.place;
        kept.process = seen.process;
        kept.use += seen.use;
    }
    trial.add(asTrialSample(sample));
    trial.tallies.front().probe.reset(); // Only the points need the counts. No probe ran.
}

LockUse WatchRecord::totalUse() const {
    LockUse total;
    for (const ProcessActivity& process : processes) {
        total += process.use;
    }
    return total;
}

const ProcessActivity* WatchRecord::leaderIn(Duration LockUse::* figure) const {
    const auto leader = std::ranges::max_element(processes, {}, [&](const auto& each) { return each.use.*figure; });
    return leader != processes.end() && leader->use.*figure > 0s ? &*leader : nullptr;
}

const LockHolder* WatchRecord::writer() const {
    const auto found = std::ranges::find_if(state.holders, isAWriteLock, &LockHolder::lock);
    return found == state.holders.end() ? nullptr : &*found;
}

void WatchRecord::forgetCommandLines() {
    for (ProcessActivity& each : processes) {
        each.process.commandLine.clear();
    }
    for (LockHolder& each : state.holders) {
        each.process.commandLine.clear();
    }
}

} // namespace pragmascope
