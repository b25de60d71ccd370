#include "tests/bench/statistics.h"

#include "core/result/result.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace pragmascope::bench {
namespace {

constexpr double normalQuantile = 1.96;

// Two-sided, at 95%. Beyond the table, the series is within 0.01.
double studentQuantile(std::size_t degreesOfFreedom) {
    constexpr std::array table{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262};
    if (degreesOfFreedom <= table.size()) {
        return table.at(degreesOfFreedom - 1);
    }
    const auto degrees = static_cast<double>(degreesOfFreedom);
    return normalQuantile + 2.372 / degrees + 2.823 / (degrees * degrees);
}

} // namespace

Estimate geometricMeanOf(const std::vector<double>& ratios) {
    const auto count = static_cast<double>(ratios.size());
    double mean = 0;
    for (const double ratio : ratios) {
        mean += std::log(ratio) / count;
    }
    double variance = 0;
    for (const double ratio : ratios) {
        variance += std::pow(std::log(ratio) - mean, 2) / (count - 1);
    }
    const double margin = studentQuantile(ratios.size() - 1) * std::sqrt(variance / count);
    return {std::exp(mean), Estimate::Interval{std::exp(mean - margin), std::exp(mean + margin)}};
}

Estimate medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    const auto count = static_cast<double>(values.size());
    const auto rank = static_cast<std::size_t>(std::max(1.0, (count - normalQuantile * std::sqrt(count)) / 2));
    return {median(values), Estimate::Interval{values[rank - 1], values[values.size() - rank]}};
}

} // namespace pragmascope::bench
