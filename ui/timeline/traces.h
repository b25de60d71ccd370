#pragma once

// Turns a timeline's samples into the points that a strip draws. Latency is in seconds.

#include "ui/timeline/timeline.h"

#include <QPointF>

#include <map>

namespace pragmascope {

constexpr bool isOfDurations(Strip strip) {
    return strip == Strip::Latency || strip == Strip::Heat || strip == Strip::Checkpoints;
}

/// The strokes are in the order in which they are drawn.
enum class Stroke {
    Lowest, ///< Lowest and Highest bound the shading that shows the spread of several rounds.
    Highest,
    Published, ///< A dotted level line is someone else's figure for the whole trial.
    Line,
    Dashed, ///< A dashed line is a strip's second figure, such as waits that the busy handler absorbed.
    Dot,    ///< A dot is a value with no neighbour to draw a line to.
    Ring,   ///< A ring is the age of the oldest running operation when none finished, or the oldest reader's frame.
    Extent, ///< An extent is not drawn, but the scale must cover it.
};

struct TraceKey {
    Stroke stroke;
    int series;

    auto operator<=>(const TraceKey&) const = default;
};

/// Each trace's points are in time order. A y that is not a number breaks a line.
using Traces = std::map<TraceKey, std::vector<QPointF>>;

/// Holds what one point adds to a strip's traces.
struct StripValues {
    std::optional<double> solid{};
    std::optional<double> dashed{};
    std::optional<double> ring{};
    std::vector<double> extent{}; ///< The scale must cover these values, which `paintFills` draws.
};

/// The cost of this call depends on the range, not on how long the run has been.
Traces tracesOf(const Timeline& timeline, Strip strip, TimeRange range);
bool hasStroke(const Traces& traces, Stroke stroke);

/// Returns the sample of the band's own trial at a time on the axis, or null.
const Point* pointAt(const Band& band, double time);
/// Returns what the band's line shows at that time, which for several rounds is their median.
StripValues valuesAt(const Band& band, Strip strip, double time);
/// Returns the point of the band's line or rings that is nearest to that time.
std::optional<QPointF> pointNear(const Traces& traces, const Band& band, double time);

/// Until some operation fails with SQLITE_BUSY, that strip's solid line is the waits.
bool hasBusyErrors(const Timeline& timeline);

} // namespace pragmascope
