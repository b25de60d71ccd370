// The result file of a watch.

#include "core/result_files/json_fields_p.h"
#include "core/result_files/stored_fields.h"

#include <algorithm>
#include <climits>

namespace pragmascope {
namespace {

void describeProcess(const Fields& fields, WatchedProcess& process) {
    fields.value("pid", process.pid, wholeBetween(0, INT_MAX));
    fields.value("command", process.command, &Node::text);
    fields.value("state", process.state, &Node::choice<host::ProcessState>);
}

void describeHolder(const Fields& fields, LockHolder& holder) {
    describeProcess(fields, holder.process);
    fields.value("lock", holder.lock, &Node::choice<WatchedLock>);
    fields.optional("mark", holder.mark, &Node::count);
    fields.value("held_ms", holder.heldFor, &Node::milliseconds);
}

void describeActivity(const Fields& fields, ProcessActivity& activity) {
    describeProcess(fields, activity.process);
    fields.value("writing_ms", activity.use.writing, &Node::milliseconds);
    fields.value("reading_ms", activity.use.reading, &Node::milliseconds);
    fields.value("waiting_for_readers_ms", activity.use.waitingForReaders, &Node::milliseconds);
    fields.value("longest_write_ms", activity.use.longestWrite, &Node::milliseconds);
    fields.value("longest_read_ms", activity.use.longestRead, &Node::milliseconds);
    fields.value("frames_behind", activity.use.framesBehind, &Node::count);
    fields.value("stopped_with_a_lock", activity.use.stoppedWithALock, &Node::flag);
}

void describeState(const Fields& fields, WatchedState& state) {
    fields.value("access", state.access, &Node::choice<FileAccess>);
    fields.value(
        "journal_mode", state.journalMode, [](const Node& node) { return node.json().is_null() ? "" : node.text(); },
        [](const std::string& mode) { return mode.empty() ? Json() : Json(mode); });
    if (fields.writing() ? state.wal.has_value() : !fields.node()["wal"].json().is_null()) {
        const Fields inner = fields.object("wal");
        WalState& wal = state.wal ? *state.wal : state.wal.emplace();
        inner.value("frames", wal.frames, &Node::count);
        inner.value("backfilled", wal.checkpointed, &Node::count);
        inner.value("bytes", state.walBytes, &Node::bytes);
    } else {
        fields.writeOnly("wal", nullptr);
    }
    fields.list("holders", state.holders, describeHolder);
}

void describePoints(const Fields& fields, TrialRecord& trial) {
    const auto inTheGroup = [](auto GroupPoint::* member) {
        return [member](Point& point) -> auto& { return point.groups.front().*member; };
    };
    if (!fields.writing()) {
        trial.points.resize(fields.node()["end_ms"].items().size(), {.groups = std::vector<GroupPoint>(1)});
    }
    fields.column("end_ms", trial.points, &Point::end, &Node::positiveMilliseconds);
    fields.require("end_ms", std::ranges::is_sorted(trial.points, {}, &Point::end), "is out of order");
    fields.column("length_ms", trial.points, &Point::length, &Node::positiveMilliseconds);
    fields.column("commits", trial.points, inTheGroup(&GroupPoint::ops), &Node::count);
    fields.column("longest_write_ms", trial.points, inTheGroup(&GroupPoint::p99), &Node::millisecondsOrNull);
    fields.column("held_without_a_commit_ms", trial.points, inTheGroup(&GroupPoint::stalledFor),
                  &Node::millisecondsOrNull);
    fields.column("wal_bytes", trial.points, &Point::walBytes, &Node::bytes);
    describeObservations(fields.object("observed"), trial);
}

} // namespace

void describeWatch(const Fields& fields, CellResult& cell) {
    WatchRecord& watch = *cell.watch;
    TrialRecord& trial = cell.trials.front();
    describeState(fields, watch.state);
    fields.value("watched_ms", trial.measured, &Node::milliseconds);
    fields.value("commits", watch.commits, &Node::count);
    fields.value("checkpoints", watch.checkpoints, &Node::count);
    fields.value("wal_restarts", watch.walRestarts, &Node::count);
    fields.value("wal_peak_bytes", trial.walPeakBytes, &Node::bytes);
    fields.value("wal_came_or_went", watch.walCameOrWent, &Node::flag);
    fields.list("processes", watch.processes, describeActivity);
    fields.require("processes", std::ssize(watch.processes) <= mostWatchedProcesses, "has the wrong length");
    describePoints(fields.object("samples"), trial);
    trial.tallies.front().successes = watch.commits;
    trial.walEndBytes = watch.state.walBytes;
    trial.status = Status::Completed;
}

} // namespace pragmascope
