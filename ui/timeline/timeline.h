#pragma once

// Lays a result out on one time axis, in seconds. Nothing here draws.

#include "core/result/result.h"
#include "ui/timeline/scales.h"

#include <QPointF>
#include <QString>

#include <array>
#include <map>

namespace pragmascope {

/// A strip is one of the charts that can be stacked. cause_strips.h handles those from TimeShare on.
enum class Strip { Throughput, Latency, Busy, Wal, TimeShare, Heat, Frames, Checkpoints, CachePages, MapPages, Resets };

constexpr bool isOfDurations(Strip strip) {
    return strip == Strip::Latency || strip == Strip::Heat || strip == Strip::Checkpoints;
}
inline constexpr std::array<Strip, 4> usualStrips{Strip::Throughput, Strip::Latency, Strip::Busy, Strip::Wal};

/// Lists the usual strips that can show anything: no WAL strip where no cell writes to a WAL, and no strip of
/// SQLITE_BUSY where no group can meet a lock.
std::vector<Strip> stripsOf(const Result& result);

enum class Stroke {
    Line,
    Dashed, ///< A dashed line is a strip's second figure, such as waits that the busy handler absorbed.
    Dot,    ///< A dot is a value with no neighbour to draw a line to.
    Ring,   ///< A ring is the age of the oldest running operation when none finished, or the oldest reader's frame.
    Extent, ///< An extent is not drawn, but the scale must cover it.
};

/// A band is a cell's stretch of the axis, and shows its running trial or its latest of full length. Bands are in file
/// order, not in running order.
struct Band {
    std::size_t cell;
    TimeRange time;
    const TrialRecord* trial; ///< The trial is null until the cell has samples.
};

/// A marker labels a change of settings in live play.
struct Marker {
    double time;
    QString label;
    int series;
};

struct TraceKey {
    int series;
    Stroke stroke;
    auto operator<=>(const TraceKey&) const = default;
};

/// Each trace's points are in time order. A y that is not a number breaks a line. Latency is in seconds.
using Traces = std::map<TraceKey, std::vector<QPointF>>;

/// A Timeline holds pointers into the result, so make a new Timeline whenever the result changes.
class Timeline {
public:
    Timeline(const Result& result, std::size_t group);

    const Result& result() const { return *result_; }
    std::size_t group() const { return group_; }
    const std::vector<Band>& bands() const { return bands_; }
    /// The extent runs from the oldest sample kept to the end of the last band.
    TimeRange extent() const;
    bool hasSamples() const;
    /// Returns a marker for the settings in force at the start of `range`, and then the changes within it. Changes less
    /// than `closest` seconds after a marker join that marker, whose label gives their net effect.
    std::vector<Marker> markers(TimeRange range, double closest = 0) const;
    /// Returns the times at which live play truncated the WAL.
    std::vector<double> truncations() const;
    /// Returns the spans in which a pause or a busy machine spoiled the samples, timed on this axis.
    std::vector<DisturbedSpan> disturbedSpans() const;

    QString titleOf(Strip strip) const;
    /// The cost of this call depends on the range, not on how long the run has been.
    Traces traces(Strip strip, TimeRange range) const;

    const Band* bandAt(double time) const;
    /// Returns the strip's figure at that time, with its unit. The text is empty where there is no sample.
    QString readout(Strip strip, double time) const;

private:
    void addTraces(Traces& traces, Strip strip, const Band& band, TimeRange range) const;

    const Result* result_;
    std::size_t group_;
    std::vector<Band> bands_;
};

} // namespace pragmascope
