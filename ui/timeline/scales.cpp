#include "ui/timeline/scales.h"

#include "core/support/format.h"
#include "ui/widgets/controls.h"

#include <cmath>

namespace pragmascope {
namespace {

double roundStepAtLeast(double least, std::initializer_list<double> multiples) {
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double multiple : multiples) {
        if (multiple * decade >= least * (1 - 1e-9)) {
            return multiple * decade;
        }
    }
    return 10 * decade;
}

QString tickText(double value, Measure measure) {
    if (measure == Measure::Share) {
        return qt(formatNumber(100 * value) + "%");
    }
    if (value != 0 && measure == Measure::Bytes) {
        return qt(formatBytes(std::llround(value)));
    }
    if (value != 0 && measure == Measure::Milliseconds) {
        return qt(formatDuration(fromSeconds(value / 1000)));
    }
    return qt(formatCompact(value));
}

QString latencyText(double seconds) {
    return qt(seconds < 1 ? formatDuration(fromSeconds(seconds)) : formatNumber(seconds) + " s");
}

// Whole decades would press latencies that are close together into a corner of their chart.
Scale narrowLatencyScale(double least, double largest, int mostSteps) {
    std::vector<double> steps{roundStepAtLeast(least / 10, {1, 2, 5})};
    while (steps.size() < 2 || steps.back() < largest) {
        steps.push_back(roundStepAtLeast(steps.back() * 1.5, {1, 2, 5}));
        if (steps.back() <= least) {
            steps = {steps.back()};
        }
    }
    if (std::ssize(steps) > mostSteps + 1) {
        steps = {steps.front(), steps.back()};
    }
    Scale scale{steps.front(), steps.back()};
    for (const double seconds : steps) {
        scale.ticks[seconds] = latencyText(seconds);
    }
    return scale;
}

} // namespace

Scale linearScale(double largest, int mostSteps, Measure measure) {
    if (largest <= 0) {
        return {0, 1, {{0, "0"}}};
    }
    const double step = roundStepAtLeast(largest / std::max(mostSteps, 1), {1, 1.5, 2, 2.5, 3, 4, 5, 6, 8});
    const int steps = static_cast<int>(std::ceil(largest / step - 1e-9));
    Scale scale{0, steps * step};
    for (int index = 0; index <= steps; ++index) {
        scale.ticks[index * step] = tickText(index * step, measure);
    }
    return scale;
}

Scale latencyScale(double least, double largest, int mostSteps) {
    if (largest < 5 * least) {
        return narrowLatencyScale(least, largest, mostSteps);
    }
    const int lowest = static_cast<int>(std::floor(std::log10(least)));
    const int decades = std::max(1, static_cast<int>(std::ceil(std::log10(largest))) - lowest);
    const int stride = (decades + mostSteps - 1) / mostSteps;
    const int highest = lowest + (decades + stride - 1) / stride * stride;
    Scale scale{std::pow(10, lowest), std::pow(10, highest)};
    for (int exponent = lowest; exponent <= highest; exponent += stride) {
        const double seconds = std::pow(10, exponent);
        scale.ticks[seconds] = latencyText(seconds);
    }
    return scale;
}

Scale ratioScale(double least, double largest) {
    constexpr double mostSteps = 7;
    const double low = std::log10(std::min(least, 1.0));
    const double high = std::log10(std::max(largest, 1.0));
    const double leastStep = (high - low) / mostSteps;
    double step = std::ceil(leastStep);
    for (const double factor : {2.0, 1.5, 1.25, 1.1, 1.05}) {
        step = std::log10(factor) >= leastStep ? std::log10(factor) : step;
    }
    const int first = std::min(-1, static_cast<int>(std::floor(low / step)));
    const int last = std::max(1, static_cast<int>(std::ceil(high / step)));
    Scale scale{first * step, last * step};
    for (int index = first; index <= last; ++index) {
        scale.ticks[index * step] = qt(formatNumber(std::pow(10, index * step)) + "×");
    }
    return scale;
}

Scale timeScale(TimeRange range, int mostSteps) {
    const double least = range.span() / std::max(mostSteps, 1);
    const double unit = least > 1800 ? 3600 : 60;
    const double step = least > 30 ? unit * std::max(1.0, roundStepAtLeast(least / unit, {1, 2, 5}))
                                   : std::min(30.0, roundStepAtLeast(least, {1, 2, 5}));
    Scale scale{range.from, range.to};
    for (auto index = std::llround(std::ceil(range.from / step - 1e-9));; ++index) {
        const double time = static_cast<double>(index) * step;
        if (time > range.to + 1e-9) {
            return scale;
        }
        scale.ticks[std::min(time, range.to)] = clockText(time);
    }
}

QString clockText(double seconds) {
    const auto milliseconds = static_cast<double>(std::llround(seconds * 1000));
    if (seconds < 120) {
        return qt(formatExact(milliseconds / 1000) + " s");
    }
    const double intoMinute = std::fmod(milliseconds, 60'000) / 1000;
    return qt(formatExact(std::floor(milliseconds / 60'000)) + (intoMinute < 10 ? ":0" : ":") +
              formatExact(intoMinute));
}

} // namespace pragmascope
