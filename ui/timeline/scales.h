#pragma once

// A scale is an axis range with round, labelled ticks.

#include "core/settings/metrics.h"

#include <QString>

#include <map>

namespace pragmascope {

/// A TimeRange is a part of the time axis, in seconds.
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

/// The scale runs from zero to a round number at or above `largest`, in at most `mostSteps` steps.
Scale linearScale(double largest, int mostSteps, Measure measure);

/// The scale has round numbers around `least` and `largest`, which are seconds above zero.
Scale latencyScale(double least, double largest, int mostSteps);

/// The scale holds the logarithms of round ratios, and covers `least`, `largest` and 1.
Scale ratioScale(double least, double largest);

Scale timeScale(TimeRange range, int mostSteps);

/// Formats a place on the time axis: "12.5 s", or "2:30" from two minutes on.
QString clockText(double seconds);

} // namespace pragmascope
