#include "core/findings/cell_evidence.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

using enum ProbeCount;
using Group = CellEvidence::Group;

std::string eachTransaction(const Group& group, ProbeCount count) {
    return formatNumber(
        std::round(10 * static_cast<double>(group.seen[count]) / static_cast<double>(group.seen[Transactions])) / 10);
}

std::optional<Finding> cacheReset(const CellEvidence& evidence, const Group& group) {
    const std::int64_t resets = group.seen[CacheResets];
    const std::int64_t transactions = group.seen[Transactions];
    // A group with time to spare, or one that waits for locks, is held up by something else.
    const double unhurried = group.shareOf(TimeUse::Idle) + group.shareOf(TimeUse::LockWait);
    const std::int64_t refetched = group.seen[CacheMisses] + group.seen[PageFaults];
    if (resets < 50 || resets * 20 < transactions || transactions == 0 || unhurried > 0.5 ||
        refetched < 5 * transactions || !group.spec.does(Activity::Read) ||
        group.spec.connection == ConnectionMode::PerOperation) {
        return std::nullopt;
    }
    const double share = std::min(static_cast<double>(resets) / static_cast<double>(transactions), 1.0);
    Finding finding{
        FindingKind::CacheReset,
        fmt::format("Commits kept emptying the caches of the {}", group.spec.name),
        fmt::format("Another connection's commit empties the whole page cache, and {} of their transactions "
                    "began that way. ",
                    formatShare(share)),
        std::nullopt,
        share,
        {{CauseView::Cache, group.index}}};
    if (group.seen[Unmaps] > 0) {
        finding.evidence += fmt::format(
            "It also unmaps the file. Over all of them, there were {} page faults and {} cache misses each.",
            eachTransaction(group, PageFaults), eachTransaction(group, CacheMisses));
        finding.nextStep = evidence.cure(group.pragma("mmap_size"), std::int64_t{0}, group.metric("ops_per_s"));
        return finding;
    }
    finding.evidence +=
        fmt::format("Over all of them, there were {} cache misses each.", eachTransaction(group, CacheMisses));
    // A queue batches only what happens to be waiting.
    if (const Group* writer = evidence.leaderIn(WriteLockTime);
        writer && writer->spec.connection != ConnectionMode::QueuedWrites) {
        const std::int64_t batch = std::max(100, writer->spec.transaction.batch);
        finding.nextStep = evidence.cure(writer->key("batch"), batch, group.metric("ops_per_s"));
    }
    return finding;
}

std::optional<Finding> reconnectCost(const CellEvidence& evidence, const Group& group) {
    const std::int64_t connects = group.seen[Connects];
    const Duration connecting(group.seen[ConnectTime]);
    const Duration atWork = group.seen.time.total() - group.seen.time[TimeUse::Idle];
    if (connects < 10 || connecting < atWork / 4 || connecting <= 0s) {
        return std::nullopt;
    }
    const double share = toSeconds(connecting) / toSeconds(std::max(atWork, connecting));
    return Finding{
        FindingKind::ReconnectCost,
        fmt::format("Connecting took {} of the work of the {}", formatShare(share), group.spec.name),
        fmt::format("Opening the database, reading its schema, setting the pragmas, preparing the SQL and closing "
                    "took {} each time.{}",
                    formatDuration(connecting / connects),
                    group.seen[WalRecoveries] * 10 > connects
                        ? " Often no other connection was open, so the WAL was set up and removed as well."
                        : ""),
        evidence.cure(group.key("connection"), "own", group.metric("service_p50_ms")),
        share,
        {{CauseView::TimeSplit, group.index}}};
}

} // namespace

void findCausesInCaches(const CellEvidence& evidence, std::vector<Finding>& findings) {
    evidence.applyToEachGroup({cacheReset, reconnectCost}, findings);
}

} // namespace pragmascope
