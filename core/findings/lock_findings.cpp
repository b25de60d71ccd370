#include "core/findings/cell_evidence.h"
#include "core/summaries/probe_summaries.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

using enum ProbeCount;
using Group = CellEvidence::Group;

constexpr Duration longWait = 500ms;

Key journalMode() {
    return Key::of(Section::Pragmas, "journal_mode");
}

std::optional<Finding> busyUpgrade(const CellEvidence& evidence, const Group& group) {
    const std::int64_t refused = group.seen[UpgradesRefused];
    if (refused == 0 || group.spec.transaction.begin != BeginMode::Deferred) {
        return std::nullopt;
    }
    const Tally& tally = group.figures.tally;
    const double share =
        static_cast<double>(refused) / static_cast<double>(std::max(group.seen[Transactions], refused));
    const bool absorbed = tally.busyErrors() == 0;
    if (absorbed && share < 0.01) {
        return std::nullopt;
    }
    // BEGIN IMMEDIATE waits its turn only if it is allowed to wait.
    const bool mayWait = evidence.cell.effectiveNumber(group.index, "busy_timeout") > 0;
    const auto timeout =
        mayWait ? std::nullopt : std::optional(Assignment{group.pragma("busy_timeout"), std::int64_t{5000}});
    return Finding{
        FindingKind::BusyUpgrade,
        fmt::format("SQLite refused the {} without waiting", group.spec.name),
        fmt::format("{} ({}) read first, and then found that another connection was writing or had written. "
                    "SQLite never calls the busy handler there, so no timeout helps.{}",
                    formatCount(refused, "transaction"), formatShare(share),
                    absorbed ? " Retries made up for it." : ""),
        evidence.cure(group.key("begin"), "immediate", group.metric(absorbed ? "retries" : "busy_errors"), timeout),
        share,
        {{CauseView::Lanes, group.index}}};
}

// Returns a share of the time of the group's connections. Waiting in line for a queued writer does not count.
double shareInTheBusyHandler(const Group& group) {
    const Duration whole =
        group.figures.measured * (group.spec.does(Activity::Read) ? group.spec.threads : group.writers());
    const Duration asleep = group.figures.tally.busyWaitTime;
    return asleep >= whole ? 1 : toSeconds(asleep) / toSeconds(whole);
}

bool mostlyWaitsOnItself(const Group& group) {
    return group.seen[WaitsOnOwnGroup] * 2 > group.figures.tally.busyWaits;
}

// Finds a group whose threads sleep on another group's locks: nearly always, or often and for long.
std::optional<Finding> starvedGroup(const CellEvidence& evidence, const Group& group) {
    const Tally& tally = group.figures.tally;
    const double asleep = shareInTheBusyHandler(group);
    const bool starved = asleep >= 0.8 || (asleep >= 0.2 && tally.service.max() >= longWait);
    if (!starved || tally.busyWaits < 10 || mostlyWaitsOnItself(group) || group.spec.does(Activity::Checkpoint)) {
        return std::nullopt;
    }
    // Only a commit outside WAL mode waits for readers.
    const bool writes = group.seen[ExclusiveRefused] * 2 < tally.busyWaits && evidence.leaderIn(WriteLockTime, &group);
    const Group* holder = evidence.leaderIn(writes ? WriteLockTime : WaitsCaused, &group);
    if (!holder || holder->seen[WaitsCaused] == 0) {
        return std::nullopt;
    }
    const bool shutOutByTheMode = !evidence.inWalMode() && (!group.spec.does(Activity::Write) || !writes);
    std::optional<Finding::NextStep> cure =
        evidence.cure(group.key("busy_handler"), "fixed", group.metric("ops_per_s"));
    std::string reason = ", and a sleeper gets it only if it is free at the moment of waking.";
    if (evidence.cell.effective(holder->index, "locking_mode") == Value("exclusive")) {
        reason = ", and with locking_mode = exclusive it never lets go.";
        cure = evidence.cure(holder->pragma("locking_mode"), "normal", group.metric("ops_per_s"),
                             Assignment{group.pragma("locking_mode"), "normal"});
    } else if (shutOutByTheMode) {
        reason = ", and outside WAL mode reads and commits shut each other out.";
        cure = evidence.cure(journalMode(), "wal", group.metric("ops_per_s"));
    } else if (holder->spec.does(Activity::Checkpoint)) {
        cure = evidence.cure(holder->pragma("busy_timeout"), std::int64_t{5}, group.metric("max_ms"));
    } else if (holder->spec.transaction.hold > 0s) {
        cure = evidence.cure(holder->key("hold"), Duration(0s), group.metric("max_ms"));
    }
    return Finding{FindingKind::StarvedWorker,
                   fmt::format("The {} starved behind the {}", group.spec.name, holder->spec.name),
                   fmt::format("The {} slept on locks for {} of the time. {}{}", group.spec.name,
                               formatShare(group.shareOf(TimeUse::LockWait)),
                               writes ? fmt::format("The {} held the write lock for {} of it", holder->spec.name,
                                                    formatShare(writeLockShareOf(holder->figures)))
                                      : fmt::format("The {} held a read lock meanwhile", holder->spec.name),
                               reason),
                   cure,
                   1 + asleep,
                   {{CauseView::Lanes, group.index}}};
}

// Finds a thread that starves behind the other threads of its own group.
std::optional<Finding> starvedThread(const CellEvidence& evidence, const Group& group) {
    const std::vector<WorkerCount>& workers = group.figures.workers;
    const Tally& tally = group.figures.tally;
    if (workers.size() < 2 || !mostlyWaitsOnItself(group) || shareInTheBusyHandler(group) < 0.2 || tally.commits == 0) {
        return std::nullopt;
    }
    const auto [fewest, most] = std::ranges::minmax(workers, {}, &WorkerCount::commits);
    const Duration worst = tally.service.max().value_or(0s);
    const Duration usual = tally.service.percentile(0.5).value_or(0s);
    const bool unequal = !group.spec.pace.rate && most.commits >= 20 && fewest.commits * 5 < most.commits;
    if (!unequal && (worst < longWait || worst < 100 * usual)) {
        return std::nullopt;
    }
    const bool backsOff = group.spec.busy.handler == BusyHandler::Backoff;
    return Finding{
        FindingKind::StarvedWorker,
        fmt::format("Some threads of the {} starved", group.spec.name),
        fmt::format("The unluckiest made {} and the luckiest {}. One operation took {}, where {} was usual. {}",
                    formatCount(fewest.commits, "commit"), formatCount(most.commits), formatDuration(worst),
                    formatDuration(usual),
                    backsOff ? "The longer a thread has waited, the less often SQLite's handler lets it try."
                             : "The busy handler polls, and keeps no line."),
        backsOff ? evidence.cure(group.key("busy_handler"), "fixed", group.metric("max_ms"))
                 : evidence.cure(group.key("connection"), "queued-writes", group.metric("max_ms")),
        toSeconds(worst) / (1 + toSeconds(worst)),
        {{CauseView::Lanes, group.index}}};
}

std::optional<Finding> syncBound(const CellEvidence& evidence, const Group& group) {
    const Tally& tally = group.figures.tally;
    // Only one of the group's connections can be committing, so its share is that of them all together.
    const double share = group.shareOf(TimeUse::Sync) * group.spec.threads;
    const double syncsEach =
        static_cast<double>(group.seen.syncs()) / static_cast<double>(std::max<std::int64_t>(tally.commits, 1));
    const bool hasTimeToSpare = group.spec.pace.rate && group.shareOf(TimeUse::Idle) > 0.2;
    // At NORMAL, a WAL's syncs are those of its checkpoints.
    const bool commitsSync =
        !evidence.inWalMode() || evidence.cell.effective(group.index, "synchronous") != Value("normal");
    if (share < 0.3 || tally.commits < 10 || syncsEach < 0.5 || hasTimeToSpare || !commitsSync) {
        return std::nullopt;
    }
    const Metric metric = group.metric(group.spec.pace.rate ? "p99_ms" : "ops_per_s");
    return Finding{
        FindingKind::SyncBound,
        fmt::format("Syncs set the pace of the {}", group.spec.name),
        fmt::format("Each commit made {} and slept for {} in them, so the {} waited for the disk {} of the time. "
                    "Another disk will give other figures.",
                    formatCount(std::llround(syncsEach), "sync"),
                    formatDuration(group.seen.time[TimeUse::Sync] / tally.commits), group.spec.name,
                    formatShare(std::min(share, 1.0))),
        evidence.inWalMode() ? evidence.cure(group.pragma("synchronous"), "normal", metric)
                             : evidence.cure(journalMode(), "wal", metric),
        share,
        {{CauseView::TimeSplit, group.index}}};
}

} // namespace

void findCausesInLocks(const CellEvidence& evidence, std::vector<Finding>& findings) {
    evidence.applyToEachGroup({busyUpgrade, starvedGroup, starvedThread, syncBound}, findings);
}

} // namespace pragmascope
