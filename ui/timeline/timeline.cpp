#include "ui/timeline/timeline.h"

#include "core/summaries/captions.h"
#include "core/support/format.h"
#include "ui/timeline/cause_strips.h"
#include "ui/widgets/controls.h"

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

auto firstPointEndingAfter(const Band& band, double time) {
    return std::ranges::lower_bound(band.trial->points, fromSeconds(time - band.time.from), {}, &Point::end);
}

std::vector<QPointF> loneValuesOf(const std::vector<QPointF>& line) {
    std::vector<QPointF> lone;
    const auto isGap = [&](std::size_t index) { return index >= line.size() || std::isnan(line[index].y()); };
    for (std::size_t index = 0; index < line.size(); ++index) {
        if (!isGap(index) && (index == 0 || isGap(index - 1)) && isGap(index + 1)) {
            lone.push_back(line[index]);
        }
    }
    return lone;
}

StripValues valuesOf(Strip strip, const Point& point, std::size_t group) {
    const GroupPoint& its = point.groups.at(group);
    const auto inSeconds = [](std::optional<Duration> time) {
        return time ? std::optional(toSeconds(*time)) : std::nullopt;
    };
    switch (strip) {
    case Strip::Throughput:
        return {its.resting ? std::nullopt : std::optional(point.perSecond(its.ops))};
    case Strip::Latency:
        return {.solid = inSeconds(its.p99), .ring = inSeconds(its.stalledFor)};
    case Strip::Busy:
        return {point.perSecond(point.total(&GroupPoint::busyErrors)),
                point.perSecond(point.total(&GroupPoint::busyWaits))};
    case Strip::Wal:
        return {static_cast<double>(point.walBytes)};
    default:
        return causeValuesOf(strip, point, group);
    }
}

const TrialRecord* latestTrialOf(const CellResult& cell) {
    const TrialRecord* latest = nullptr;
    for (const TrialRecord& trial : cell.trials) {
        const bool superseded =
            latest && (trial.status == Status::Cancelled || (trial.shortenedTo && isOver(trial.status)));
        latest = trial.measured > 0s && !superseded ? &trial : latest;
    }
    return latest;
}

} // namespace

std::vector<Strip> stripsOf(const Result& result) {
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

Timeline::Timeline(const Result& result, std::size_t group) : result_(&result), group_(group) {
    // The duration of a trial that ends by count is only a limit, so those share the length of the longest.
    const auto endsByCount = [](const CellResult& cell) {
        return !cell.spec.live() && cell.spec.workload.endsByCount();
    };
    Duration longestByCount = sampleInterval;
    for (const CellResult& cell : result.cells) {
        if (const TrialRecord* latest = latestTrialOf(cell); latest && endsByCount(cell)) {
            longestByCount = std::max(longestByCount, latest->measured);
        }
    }
    double from = 0;
    for (const CellResult& cell : result.cells) {
        const TrialRecord* latest = latestTrialOf(cell);
        const double length =
            toSeconds(endsByCount(cell) ? longestByCount : cell.spec.duration.value_or(latest ? latest->measured : 0s));
        bands_.push_back({bands_.size(), {from, from + length}, latest});
        from += length;
    }
}

TimeRange Timeline::extent() const {
    TimeRange extent{0, bands_.back().time.to};
    const auto first =
        std::ranges::find_if(bands_, [](const Band& band) { return band.trial && !band.trial->points.empty(); });
    if (result_->mode == Mode::Live && first != bands_.end()) {
        const Point& oldest = first->trial->points.front();
        extent.from = first->time.from + toSeconds(oldest.end - oldest.length);
    }
    return extent;
}

bool Timeline::hasSamples() const {
    return std::ranges::any_of(bands_, [](const Band& band) { return band.trial != nullptr; });
}

std::vector<Marker> Timeline::markers(TimeRange range, double closest) const {
    const auto cellOf = [&](const Band& band) -> const Cell& { return result_->cells[band.cell].cell; };
    const Band* inForce = bandAt(range.from);
    auto band = inForce ? bands_.begin() + static_cast<std::ptrdiff_t>(inForce->cell) : bands_.end() - 1;
    std::vector<Marker> markers{{range.from, qt(cellOf(*band).label), cellOf(*band).series}};
    const Cell* before = nullptr; // These are the settings before the last marker.
    for (++band; band != bands_.end() && band->time.from <= range.to; ++band) {
        if (!before || band->time.from - markers.back().time >= closest) {
            before = &cellOf(*(band - 1));
            markers.push_back({band->time.from});
        }
        markers.back().label = qt(labelOfChanges(*before, cellOf(*band)));
        markers.back().series = cellOf(*band).series;
    }
    return markers;
}

std::vector<double> Timeline::truncations() const {
    std::vector<double> times;
    for (const Band& band : bands_) {
        for (const Truncation& truncation : band.trial ? band.trial->truncations : std::vector<Truncation>()) {
            times.push_back(band.time.from + toSeconds(truncation.at));
        }
    }
    return times;
}

std::vector<DisturbedSpan> Timeline::disturbedSpans() const {
    std::vector<DisturbedSpan> spans;
    for (const Band& band : bands_) {
        const Duration origin = fromSeconds(band.time.from);
        for (const DisturbedSpan& span : band.trial ? band.trial->disturbedSpans : std::vector<DisturbedSpan>()) {
            spans.push_back({origin + span.from, origin + span.to, span.cause});
        }
    }
    return spans;
}

QString Timeline::titleOf(Strip strip) const {
    const auto titleOfField = [&](std::string_view name) {
        return qt(pragmascope::titleOf(*result_, {result_->experiment.groups.at(group_), &fieldNamed(name)}));
    };
    const QString whose =
        std::ranges::all_of(result_->cells, &TrialSpec::onSqlite, &CellResult::spec) ? "" : " (SQLite only)";
    switch (strip) {
    case Strip::Throughput:
        return titleOfField("ops") + " per second";
    case Strip::Latency:
        return titleOfField("p99_ms");
    case Strip::Busy:
        return "SQLITE_BUSY per second" + whose;
    case Strip::Wal:
        return "WAL file" + whose;
    default:
        return causeTitleOf(strip, qt(result_->experiment.groups.at(group_)));
    }
}

Traces Timeline::traces(Strip strip, TimeRange range) const {
    Traces traces;
    for (const Band& band : bands_) {
        if (band.trial && band.time.to > range.from && band.time.from < range.to) {
            addTraces(traces, strip, band, range);
        }
    }
    Traces dots;
    for (const auto& [key, points] : traces) {
        if (key.stroke == Stroke::Line) {
            dots[{key.series, Stroke::Dot}] = loneValuesOf(points);
        }
    }
    traces.merge(dots);
    return traces;
}

void Timeline::addTraces(Traces& traces, Strip strip, const Band& band, TimeRange range) const {
    const CellResult& cell = result_->cells[band.cell];
    if (!cell.spec.onSqlite() && strip != Strip::Throughput && strip != Strip::Latency) {
        return;
    }
    std::vector<QPointF>& line = traces[{cell.cell.series, Stroke::Line}];
    std::vector<QPointF> second;
    for (auto point = firstPointEndingAfter(band, range.from); point != band.trial->points.end(); ++point) {
        const double time = band.time.from + toSeconds(point->end - point->length / 2);
        if (time > range.to) {
            break;
        }
        if (time < range.from) {
            continue;
        }
        const StripValues values = valuesOf(strip, *point, group_);
        line.emplace_back(time, values.solid.value_or(gap));
        second.emplace_back(time, values.dashed.value_or(gap));
        if (values.ring) {
            traces[{cell.cell.series, Stroke::Ring}].emplace_back(time, *values.ring);
        }
        for (const double value : values.extent) {
            traces[{cell.cell.series, Stroke::Extent}].emplace_back(time, value);
        }
    }
    line.emplace_back(band.time.to, gap);
    // A dashed line along zero would only hide the solid one.
    if (std::ranges::any_of(second, [](const QPointF& each) { return each.y() > 0; })) {
        std::vector<QPointF>& dashed = traces[{cell.cell.series, Stroke::Dashed}];
        dashed.insert(dashed.end(), second.begin(), second.end());
        dashed.emplace_back(band.time.to, gap);
    }
}

const Band* Timeline::bandAt(double time) const {
    const auto band = std::ranges::upper_bound(bands_, time, {}, [](const Band& each) { return each.time.to; });
    return band == bands_.end() || time < 0 ? nullptr : &*band;
}

QString Timeline::readout(Strip strip, double time) const {
    const Band* band = bandAt(time);
    if (!band || !band->trial) {
        return {};
    }
    const auto point = firstPointEndingAfter(*band, time);
    if (point == band->trial->points.end()) {
        return {};
    }
    const GroupPoint& group = point->groups.at(group_);
    const auto rate = [&](std::int64_t count) { return formatNumber(point->perSecond(count)); };
    if (group.resting && (strip == Strip::Throughput || strip == Strip::Latency)) {
        return "not at work";
    }
    switch (strip) {
    case Strip::Throughput:
        return qt(rate(group.ops) + "/s");
    case Strip::Latency:
        if (group.p99) {
            return qt(formatDuration(*group.p99, Zeros::Keep));
        }
        return qt(group.stalledFor ? "none finished, oldest " + formatDuration(*group.stalledFor) : "none finished");
    case Strip::Busy:
        return qt(rate(point->total(&GroupPoint::busyErrors)) + " errors/s · " +
                  rate(point->total(&GroupPoint::busyWaits)) + " waits/s");
    case Strip::Wal:
        return qt(formatBytes(point->walBytes, Zeros::Keep));
    default:
        return causeReadoutOf(strip, *point, group_, result_->cells[band->cell]);
    }
}

} // namespace pragmascope
