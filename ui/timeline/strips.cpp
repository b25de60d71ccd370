#include "ui/timeline/strips.h"

#include "core/settings/phrases.h"
#include "core/summaries/captions.h"
#include "core/support/format.h"
#include "ui/timeline/cause_strips.h"
#include "ui/widgets/controls.h"

#include <algorithm>

namespace pragmascope {
namespace {

bool isAboutTheWal(const Metric& metric) {
    return !metric.field && !metric.lost;
}

QString activityIn(const Timeline& timeline) {
    return qt(activityOf(timeline.result(), timeline.group()));
}

std::int64_t totalOverGroups(const std::vector<const TrialRecord*>& trials, bool errors) {
    std::int64_t total = 0;
    for (const TrialRecord* trial : trials) {
        for (const Tally& tally : trial->tallies) {
            total += errors ? tally.busyErrors() : tally.busyWaits;
        }
    }
    return total;
}

} // namespace

std::vector<Strip> possibleStripsOf(const Result& result) {
    if (result.watch()) {
        return result.watch()->isInWalMode() ? std::vector{Strip::Throughput, Strip::Latency, Strip::Wal}
                                             : std::vector{Strip::Throughput, Strip::Latency};
    }
    bool contends = result.mode == Mode::Live;
    bool logs = result.mode == Mode::Live;
    for (const CellResult& cell : result.cells) {
        for (const GroupSpec& group : cell.spec.workload.groups) {
            const bool changes = group.does(Activity::Write) || group.does(Activity::Checkpoint);
            // Readers can get SQLITE_BUSY too, as they connect or from a connection that keeps its locks.
            contends = contends || changes || group.connection == ConnectionMode::PerOperation ||
                       group.pragma("locking_mode") == PragmaValue("exclusive");
            logs = logs || (changes && group.pragma("journal_mode") == PragmaValue("wal"));
        }
    }
    std::vector<Strip> strips(usualStrips.begin(), usualStrips.end());
    std::erase_if(strips,
                  [&](Strip strip) { return (strip == Strip::Busy && !contends) || (strip == Strip::Wal && !logs); });
    return strips;
}

std::vector<Strip> stripsOf(const Result& result) {
    if (!result.charts.strips.empty()) {
        return result.charts.strips;
    }
    std::vector<Strip> strips = possibleStripsOf(result);
    if (isOverlaid(result) && !isAboutTheWal(result.experiment.headlineMetric())) {
        std::erase(strips, Strip::Wal);
    }
    return strips;
}

std::vector<Strip> shownStripsOf(const Result& result, std::vector<Strip> strips) {
    if (strips.empty()) {
        strips = stripsOf(result);
    }
    const std::optional<Strip> focus = result.charts.focus;
    return focus && std::ranges::count(strips, *focus) > 0 ? std::vector{*focus} : strips;
}

QString titleOf(const Timeline& timeline, Strip strip) {
    const Result& result = timeline.result();
    if (result.watch() && (strip == Strip::Throughput || strip == Strip::Latency)) {
        return strip == Strip::Throughput ? "Commits per second" : "Longest hold of the write lock";
    }
    const std::string& group = result.experiment.groups.at(timeline.group());
    const auto titleOfField = [&](std::string_view name) { return qt(titleOf(result, {group, &fieldNamed(name)})); };
    const QString whose =
        std::ranges::all_of(result.cells, &TrialSpec::onSqlite, &CellResult::spec) ? "" : " (SQLite only)";
    switch (strip) {
    case Strip::Throughput:
        return titleOfField("ops") + " per second";
    case Strip::Latency:
        return titleOfField("p99_ms");
    case Strip::Busy:
        return (hasBusyErrors(timeline) ? "SQLITE_BUSY errors per second" : "SQLITE_BUSY waits per second") + whose;
    case Strip::Wal:
        return "WAL file size" + whose;
    default:
        return causeTitleOf(strip, qt(theGroup(group)));
    }
}

QString keyOf(const Timeline& timeline, Strip strip, const Traces& traces) {
    QStringList parts;
    if (strip == Strip::Latency) {
        parts << "log scale";
        if (hasStroke(traces, Stroke::Ring)) {
            parts << (timeline.result().watch()
                          ? "○ held, with no commit"
                          : QString("○ no " + activityIn(timeline) + " finished; longest wait so far"));
        }
    } else if (strip == Strip::Busy && timeline.hasSamples()) {
        if (timeline.result().experiment.groups.size() > 1) {
            parts << "all groups";
        }
        if (!hasBusyErrors(timeline)) {
            parts << (isOver(timeline.result().status) ? "no errors" : "no errors so far");
        } else if (hasStroke(traces, Stroke::Dashed)) {
            parts << "dashed: waits for a lock, which are not errors";
        }
    } else if (std::ranges::count(usualStrips, strip) == 0) {
        parts << causeKeyOf(strip);
    }
    if (hasStroke(traces, Stroke::Published)) {
        parts << "dotted: published";
    }
    return parts.join(" · ");
}

std::optional<QString> textOfEmptyStrip(const Timeline& timeline, Strip strip) {
    if (!isOver(timeline.result().status) || !timeline.hasSamples()) {
        return std::nullopt;
    }
    for (const auto& [key, points] : tracesOf(timeline, strip, timeline.extent())) {
        if (std::ranges::any_of(points, [](const QPointF& point) { return point.y() > 0; })) {
            return std::nullopt;
        }
    }
    if (timeline.result().watch()) {
        return strip == Strip::Latency ? "none was long enough to be seen twice" : "none";
    }
    const QString where = timeline.bands().size() > 1 ? " in any case" : "";
    switch (strip) {
    case Strip::Throughput:
    case Strip::Latency:
    case Strip::Heat:
        return "no " + activityIn(timeline) + " succeeded" + where;
    case Strip::Busy:
        return "no waits and no errors" + where;
    default:
        return "none" + where;
    }
}

QString readoutOf(const Band& band, Strip strip, double time) {
    const Point* point = pointAt(band, time);
    if (!point) {
        return {};
    }
    const StripValues values = valuesAt(band, strip, time);
    if (point->groups.at(band.group).resting && (strip == Strip::Throughput || strip == Strip::Latency)) {
        return "not at work";
    }
    switch (strip) {
    case Strip::Throughput:
        return qt(formatNumber(values.solid.value_or(0)) + "/s");
    case Strip::Latency:
        if (values.solid) {
            return qt(formatDuration(fromSeconds(*values.solid), Zeros::Keep));
        }
        if (band.measured().watch) {
            return qt(values.ring ? "held for " + formatDuration(fromSeconds(*values.ring)) : "none seen twice");
        }
        return qt(values.ring ? "none finished, longest wait " + formatDuration(fromSeconds(*values.ring))
                              : "none finished");
    case Strip::Busy:
        return qt(formatNumber(values.solid.value_or(0)) + " errors/s, " + formatNumber(values.dashed.value_or(0)) +
                  " waits/s");
    case Strip::Wal:
        return qt(formatBytes(std::llround(values.solid.value_or(0)), Zeros::Keep));
    default:
        return causeReadoutOf(strip, *point, band.group, band.measured());
    }
}

BandTotal totalOf(const Timeline& timeline, const Band& band, Strip strip) {
    const CellResult& cell = band.measured();
    const bool hasFigures = !cell.counted().empty();
    if (cell.watch && strip == Strip::Latency) {
        return {};
    }
    if (strip == Strip::Busy) {
        const bool errors = hasBusyErrors(timeline);
        const std::int64_t total = totalOverGroups(hasFigures ? cell.counted() : std::vector{band.trial}, errors);
        return {static_cast<double>(total), qt(formatCount(total, errors ? "error" : "wait"))};
    }
    Metric metric;
    if (strip != Strip::Wal) {
        metric = {band.result->experiment.groups[band.group],
                  &fieldNamed(strip == Strip::Throughput ? "ops_per_s" : "p99_ms")};
    }
    const std::optional<double> value =
        hasFigures ? band.result->valueOf(metric, cell) : band.result->valueOf(metric, cell, *band.trial);
    return value ? BandTotal{*value, qt(formatMeasure(metric.measure(), value))} : BandTotal();
}

bool showsHeadlineMetric(const Timeline& timeline, Strip strip) {
    const Metric metric = timeline.result().experiment.headlineMetric();
    if (!metric.field) {
        return strip == Strip::Wal && isAboutTheWal(metric);
    }
    return strip == Strip::Busy ? metric.field->metricKind == MetricKind::Busy
                                : strip == Strip::Latency && metric.isLatency();
}

} // namespace pragmascope
