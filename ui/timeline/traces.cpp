#include "ui/timeline/traces.h"

#include "ui/timeline/cause_strips.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pragmascope {
namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

auto firstPointEndingAfter(const TrialRecord& trial, double sinceItsStart) {
    return std::ranges::lower_bound(trial.points, fromSeconds(sinceItsStart), {}, &Point::end);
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

/// Holds what each completed round of a band had at one time.
struct RoundValues {
    std::vector<double> solid;
    std::vector<double> dashed;
    std::vector<double> ring;

    RoundValues(const Band& band, Strip strip, double time) {
        for (const TrialRecord* round : band.rounds) {
            const auto point = firstPointEndingAfter(*round, time - band.time.from);
            const StripValues values =
                point == round->points.end() ? StripValues() : valuesOf(strip, *point, band.group);
            for (const auto& [list, value] :
                 {std::pair(&solid, values.solid), std::pair(&dashed, values.dashed), std::pair(&ring, values.ring)}) {
                if (value) {
                    list->push_back(*value);
                }
            }
        }
    }

    StripValues medians() const {
        const auto medianOf = [](const std::vector<double>& list) {
            return list.empty() ? std::nullopt : std::optional(median(list));
        };
        return {medianOf(solid), medianOf(dashed), solid.empty() ? medianOf(ring) : std::nullopt};
    }
};

class TraceCollector {
public:
    TraceCollector(const Timeline& timeline, Strip strip, TimeRange range)
        : strip_(strip), range_(range), waitsAreSolid_(strip == Strip::Busy && !hasBusyErrors(timeline)),
          isCrowded_(timeline.overlaid() && timeline.bands().size() > 3 * timeline.columns().size()) {}

    void add(const Band& band) {
        const bool canHaveIt =
            band.measured().spec.onSqlite() || strip_ == Strip::Throughput || strip_ == Strip::Latency;
        if (band.trial && canHaveIt && band.time.to > range_.from && band.time.from < range_.to) {
            addLines(band);
            addSpread(band);
            addPublished(band);
        }
    }

    Traces take() {
        Traces dots;
        for (const auto& [key, points] : traces_) {
            if (key.stroke == Stroke::Line) {
                dots[{Stroke::Dot, key.series}] = loneValuesOf(points);
            }
        }
        traces_.merge(dots);
        return std::move(traces_);
    }

private:
    // Calls `visit` with the middle of each of the trial's points that lies in the range.
    void forEachTime(const Band& band, const TrialRecord& trial, const auto& visit) const {
        for (auto point = firstPointEndingAfter(trial, range_.from - band.time.from); point != trial.points.end();
             ++point) {
            const double time = band.time.from + toSeconds(point->end - point->length / 2);
            if (time > std::min(range_.to, band.time.to)) {
                break;
            }
            if (time >= range_.from) {
                visit(time);
            }
        }
    }

    void addLines(const Band& band) {
        std::vector<QPointF>& line = traces_[{Stroke::Line, band.series}];
        std::vector<QPointF> second;
        forEachTime(band, *band.trial, [&](double time) {
            StripValues values = valuesAt(band, strip_, time);
            if (waitsAreSolid_) {
                values = {values.dashed};
            }
            line.emplace_back(time, values.solid.value_or(gap));
            second.emplace_back(time, values.dashed.value_or(gap));
            if (values.ring) {
                traces_[{Stroke::Ring, band.series}].emplace_back(time, *values.ring);
            }
            for (const double value : values.extent) {
                traces_[{Stroke::Extent, band.series}].emplace_back(time, value);
            }
        });
        line.emplace_back(band.time.to, gap);
        // A dashed line along zero would only hide the solid one, and so would many dashed lines at once.
        if (!isCrowded_ && std::ranges::any_of(second, [](const QPointF& each) { return each.y() > 0; })) {
            std::vector<QPointF>& dashed = traces_[{Stroke::Dashed, band.series}];
            dashed.insert(dashed.end(), second.begin(), second.end());
            dashed.emplace_back(band.time.to, gap);
        }
    }

    void addSpread(const Band& band) {
        if (band.rounds.empty()) {
            return;
        }
        std::vector<QPointF>& lowest = traces_[{Stroke::Lowest, band.series}];
        std::vector<QPointF>& highest = traces_[{Stroke::Highest, band.series}];
        forEachTime(band, *std::ranges::max(band.rounds, {}, &TrialRecord::measured), [&](double time) {
            const RoundValues rounds(band, strip_, time);
            const std::vector<double>& values = waitsAreSolid_ ? rounds.dashed : rounds.solid;
            lowest.emplace_back(time, values.empty() ? gap : std::ranges::min(values));
            highest.emplace_back(time, values.empty() ? gap : std::ranges::max(values));
        });
        lowest.emplace_back(band.time.to, gap);
        highest.emplace_back(band.time.to, gap);
    }

    void addPublished(const Band& band) {
        const Result& result = *band.result;
        if (!result.charts.published || (strip_ != Strip::Throughput && strip_ != Strip::Latency)) {
            return;
        }
        const bool isRate = strip_ == Strip::Throughput;
        const Metric metric{result.experiment.groups[band.group], &fieldNamed(isRate ? "ops_per_s" : "p99_ms")};
        if (const auto citation = publishedFigure(result.experiment, band.measured().cell.settings, metric)) {
            const double level = isRate ? citation->value : citation->value / 1000;
            std::vector<QPointF>& line = traces_[{Stroke::Published, band.series}];
            line.insert(line.end(), {{band.time.from, level}, {band.time.to, level}, {band.time.to, gap}});
        }
    }

    Strip strip_;
    TimeRange range_;
    bool waitsAreSolid_;
    bool isCrowded_;
    Traces traces_;
};

} // namespace

Traces tracesOf(const Timeline& timeline, Strip strip, TimeRange range) {
    TraceCollector collector(timeline, strip, range);
    for (const Band& band : timeline.bands()) {
        collector.add(band);
    }
    return collector.take();
}

bool hasStroke(const Traces& traces, Stroke stroke) {
    return std::ranges::any_of(
        traces, [&](const auto& trace) { return trace.first.stroke == stroke && !trace.second.empty(); });
}

const Point* pointAt(const Band& band, double time) {
    if (!band.trial) {
        return nullptr;
    }
    const auto point = firstPointEndingAfter(*band.trial, time - band.time.from);
    return point == band.trial->points.end() ? nullptr : &*point;
}

StripValues valuesAt(const Band& band, Strip strip, double time) {
    if (!band.rounds.empty() && isOver(band.trial->status)) {
        return RoundValues(band, strip, time).medians();
    }
    const Point* point = pointAt(band, time);
    return point ? valuesOf(strip, *point, band.group) : StripValues();
}

std::optional<QPointF> pointNear(const Traces& traces, const Band& band, double time) {
    std::optional<QPointF> nearest;
    for (const Stroke stroke : {Stroke::Line, Stroke::Ring}) {
        const auto trace = traces.find({stroke, band.series});
        for (const QPointF& point : trace == traces.end() ? std::span<const QPointF>() : std::span(trace->second)) {
            const bool isItsOwn = point.x() >= band.time.from && point.x() <= band.time.to && !std::isnan(point.y());
            if (isItsOwn && (!nearest || std::abs(point.x() - time) < std::abs(nearest->x() - time))) {
                nearest = point;
            }
        }
    }
    return nearest;
}

bool hasBusyErrors(const Timeline& timeline) {
    return std::ranges::any_of(timeline.bands(), [](const Band& band) {
        return std::ranges::any_of(band.measured().trials, [](const TrialRecord& trial) {
            return std::ranges::any_of(trial.tallies, [](const Tally& tally) { return tally.busyErrors() > 0; });
        });
    });
}

} // namespace pragmascope
