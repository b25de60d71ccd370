#include "ui/timeline/cause_strips.h"

#include "core/settings/probe_fields.h"
#include "core/summaries/probe_summaries.h"
#include "core/support/enum_table.h"
#include "core/support/format.h"
#include "ui/widgets/controls.h"

#include <algorithm>

namespace pragmascope {
namespace {

using enum ProbeCount;

struct Wording {
    const char* title; ///< "%1" is the group.
    const char* key;
};

const Wording& wordingOf(Strip strip) {
    // The first four strips get their titles from strips.h.
    static constexpr EnumTable<Strip, Wording> wordings{
        {Strip::Throughput, {}},
        {Strip::Latency, {}},
        {Strip::Busy, {}},
        {Strip::Wal, {}},
        {Strip::TimeShare, {"Where the time of %1 went", ""}},
        {Strip::Heat, {"Latency of %1", "log scale · a stronger colour means more operations"}},
        {Strip::Frames,
         {"Frames in the WAL", "dashed: already checkpointed · ○ the oldest reader's snapshot · ▾ the WAL restarted"}},
        {Strip::Checkpoints, {"Length of checkpoints", "log scale · red: a reader kept it from finishing"}},
        {Strip::CachePages, {"Page cache misses per transaction of %1", "dashed: hits"}},
        {Strip::MapPages, {"Page faults per transaction of %1", "dashed: pages read through the memory map"}},
        {Strip::Resets, {"Transactions that began with an emptied cache", "dashed: the memory map was dropped too"}}};
    return wordings[strip];
}

std::pair<ProbeCount, ProbeCount> solidAndDashedOf(Strip strip) {
    if (strip == Strip::CachePages) {
        return {CacheMisses, CacheHits};
    }
    return strip == Strip::MapPages ? std::pair(PageFaults, MappedPages) : std::pair(CacheResets, Unmaps);
}

std::optional<double> eachTransaction(const GroupPoint& group, ProbeCount count) {
    if (!group.observed || group.observed->counts[Transactions] == 0) {
        return std::nullopt;
    }
    return static_cast<double>(group.observed->counts[count]) /
           static_cast<double>(group.observed->counts[Transactions]);
}

std::string largestSharesOf(const TimeSpent& time) {
    auto uses = TimeSpent::keys();
    std::ranges::stable_sort(uses, std::greater(), [&](TimeUse use) { return time[use]; });
    std::string text;
    for (const TimeUse use : uses) {
        if (time.shareOf(use) >= 0.01) {
            text +=
                (text.empty() ? "" : " · ") + std::string(fieldOf(use).title) + " " + formatShare(time.shareOf(use));
        }
    }
    return text;
}

std::string framesText(const Point& point, const CellResult& cell) {
    const WalState& wal = *point.wal;
    std::string text = formatCount(wal.frames) + " frames · " + formatCount(wal.checkpointed) + " checkpointed";
    if (wal.oldestReader) {
        text += " · oldest snapshot: " + nameOf(wal.oldestReader->connection, cell) + " at " +
                formatCount(wal.oldestReader->frame) + (wal.marks.empty() ? "" : " · " + describeMarks(wal, cell));
    }
    const std::int64_t restarts = point.total(WalRestarts);
    return text + (restarts > 0 ? " · " + formatCount(restarts, "restart") : "");
}

} // namespace

std::vector<Strip> stripsOf(CauseView causeView) {
    switch (causeView) {
    case CauseView::OverTime:
        return {Strip::Throughput, Strip::TimeShare, Strip::Heat};
    case CauseView::Wal:
        return {Strip::Wal, Strip::Frames, Strip::Checkpoints};
    case CauseView::Cache:
        return {Strip::Throughput, Strip::Resets, Strip::CachePages, Strip::MapPages};
    default:
        return {};
    }
}

std::string_view idOf(CauseView causeView) {
    using enum CauseView;
    static constexpr EnumNames<CauseView> ids{
        {TimeSplit, "time"}, {OverTime, "over-time"},    {Wal, "wal"},          {Cache, "cache"},
        {Lanes, "lanes"},    {Statements, "statements"}, {Blocking, "blocking"}};
    return ids[causeView];
}

QString nameOf(CauseView causeView) {
    static constexpr EnumNames<CauseView> names{{CauseView::TimeSplit, "Where the time went"},
                                                {CauseView::OverTime, "Time and latency"},
                                                {CauseView::Wal, "The WAL"},
                                                {CauseView::Cache, "Cache and map"},
                                                {CauseView::Lanes, "Lanes"},
                                                {CauseView::Statements, "Statements"},
                                                {CauseView::Blocking, "Who blocked whom"}};
    return names[causeView];
}

Fill fillOf(TimeUse use) {
    static constexpr EnumTable<TimeUse, Fill> fills{
        {TimeUse::Cpu, Fill::Blue},       {TimeUse::CoreWait, Fill::Sky}, {TimeUse::LockWait, Fill::Red},
        {TimeUse::MapWait, Fill::Purple}, {TimeUse::Sync, Fill::Amber},   {TimeUse::Io, Fill::Green},
        {TimeUse::Idle, Fill::Pale},      {TimeUse::Other, Fill::Grey},   {TimeUse::PoolWait, Fill::Pink}};
    return fills[use];
}

QString causeTitleOf(Strip strip, const QString& group) {
    return QString(wordingOf(strip).title).replace("%1", group);
}

QString causeKeyOf(Strip strip) {
    return wordingOf(strip).key;
}

StripValues causeValuesOf(Strip strip, const Point& point, std::size_t group) {
    const GroupPoint& its = point.groups.at(group);
    StripValues values;
    switch (strip) {
    case Strip::TimeShare:
        return {.extent = {1}};
    case Strip::Heat:
        if (!its.bins.counts.empty()) {
            values.extent = {toSeconds(LatencyBins::edgeOf(its.bins.first)),
                             toSeconds(LatencyBins::edgeOf(its.bins.first + static_cast<int>(its.bins.counts.size())))};
        }
        return values;
    case Strip::Frames:
        if (point.wal) {
            values = {point.wal->frames, point.wal->checkpointed};
            values.ring =
                point.wal->oldestReader ? std::optional<double>(point.wal->oldestReader->frame) : std::nullopt;
        }
        return values;
    case Strip::Checkpoints:
        for (const CheckpointSpan& each : point.checkpoints) {
            // Half the length is covered too, so that the shortest checkpoint still has a bar to show.
            values.extent.insert(values.extent.end(), {toSeconds(each.length) / 2, toSeconds(each.length)});
        }
        return values;
    default:
        return {eachTransaction(its, solidAndDashedOf(strip).first),
                eachTransaction(its, solidAndDashedOf(strip).second)};
    }
}

QString causeReadoutOf(Strip strip, const Point& point, std::size_t group, const CellResult& cell) {
    const GroupPoint& its = point.groups.at(group);
    switch (strip) {
    case Strip::TimeShare:
        return qt(its.observed ? largestSharesOf(its.observed->time) : "");
    case Strip::Heat:
        return qt(its.p50 && its.p99 ? "p50 " + formatDuration(*its.p50) + " · p99 " + formatDuration(*its.p99)
                                     : "none finished");
    case Strip::Frames:
        return qt(point.wal ? framesText(point, cell) : "");
    case Strip::Checkpoints:
        return qt(point.checkpoints.empty()
                      ? ""
                      : "longest of " + formatCount(std::max(point.total(Checkpoints), std::ssize(point.checkpoints))) +
                            ": " + describe(point.checkpoints.front(), cell));
    default:
        break;
    }
    const auto [solid, dashed] = solidAndDashedOf(strip);
    const auto textOf = [&](ProbeCount count) {
        const double each = *eachTransaction(its, count);
        return std::string(fieldOf(count).title) + " " +
               (strip == Strip::Resets ? formatShare(each) : formatNumber(each));
    };
    return qt(eachTransaction(its, solid) ? textOf(solid) + " · " + textOf(dashed) : "");
}

} // namespace pragmascope
