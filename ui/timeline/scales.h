#pragma once

// Axis ranges with round, labelled ticks.

#include "core/settings/metrics.h"

#include <QString>

#include <map>

namespace pragmascope {

/// A part of the time axis, in seconds.
struct TimeRange {
    double from = 0;
    double to = 0;

    double span() const { return to - from; }
    bool operator==(const TimeRange&) const = default;
};

struct Scale {
    double low = 0;
    double high = 1;
    std::map<double, QString> ticks;
};

/// From zero to a round number at or above `largest`, in at most `mostSteps` steps.
Scale linearScale(double largest, int mostSteps, Measure measure);

/// Whole powers of ten around `least` and `largest`, which are seconds above zero.
Scale latencyScale(double least, double largest, int mostSteps);

/// The logarithms of round ratios, from at most `least` to at least `largest`, with 1 among them.
Scale ratioScale(double least, double largest);

Scale timeScale(TimeRange range, int mostSteps);

/// A place on the time axis: "12.5 s", or "2:30" from two minutes on.
QString clockText(double seconds);

} // namespace pragmascope
