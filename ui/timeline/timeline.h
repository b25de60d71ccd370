#pragma once

// A result laid out on one time axis, in seconds, with no drawing in it.

#include "core/result/result.h"
#include "ui/timeline/scales.h"

#include <QPointF>
#include <QString>

#include <array>
#include <map>

namespace pragmascope {

/// The charts that can be stacked. cause_strips.h has those from TimeShare on.
enum class Strip { Throughput, Latency, Busy, Wal, TimeShare, Heat, Frames, Checkpoints, CachePages, MapPages, Resets };

constexpr bool isOfDurations(Strip strip) {
    return strip == Strip::Latency || strip == Strip::Heat || strip == Strip::Checkpoints;
}
inline constexpr std::array<Strip, 4> usualStrips{Strip::Throughput, Strip::Latency, Strip::Busy, Strip::Wal};

/// Those of the usual that can show anything: no WAL strip where no cell has a WAL, and no strip of SQLITE_BUSY where
/// nothing writes.
std::vector<Strip> stripsOf(const Result& result);

enum class Stroke {
    Line,
    Dashed, ///< Waits that the busy handler absorbed.
    Dot,    ///< A value with no neighbour to draw a line to.
    Ring,   ///< Nothing finished: the age of the oldest operation in flight.
    Extent, ///< Not drawn. The scale must cover it.
};

/// A cell's stretch of the axis. Cells stand in file order whatever order they ran in, each with its latest trial.
struct Band {
    std::size_t cell;
    TimeRange time;
    const TrialRecord* trial; ///< Null before it has samples.
};

/// A labelled change of live play.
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

/// Points in time order. A y that is not a number breaks a line. Latency is in seconds.
using Traces = std::map<TraceKey, std::vector<QPointF>>;

/// Holds pointers into the result, so make a new one whenever that changes.
class Timeline {
public:
    Timeline(const Result& result, std::size_t group);

    const Result& result() const { return *result_; }
    std::size_t group() const { return group_; }
    const std::vector<Band>& bands() const { return bands_; }
    /// From the oldest sample kept to the end of the last band.
    TimeRange extent() const;
    bool hasSamples() const;
    /// The changes within `range`, after one at its start for the settings in force there. Changes less than `closest`
    /// seconds after a marker join it, and its label gives their net effect.
    std::vector<Marker> markers(TimeRange range, double closest = 0) const;
    /// When live play emptied the WAL.
    std::vector<double> truncations() const;

    QString titleOf(Strip strip) const;
    /// Its cost depends on the range, not on how long the run has been.
    Traces traces(Strip strip, TimeRange range) const;

    const Band* bandAt(double time) const;
    /// The strip's figure at that time, with its unit. Empty where there is no sample.
    QString readout(Strip strip, double time) const;

private:
    void addTraces(Traces& traces, Strip strip, const Band& band, TimeRange range) const;

    const Result* result_;
    std::size_t group_;
    std::vector<Band> bands_;
};

} // namespace pragmascope
