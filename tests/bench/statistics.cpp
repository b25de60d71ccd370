#include "tests/bench/statistics.h"

#include "core/result/statistics.h"

#include <algorithm>
#include <cmath>

namespace pragmascope::bench {
namespace {

constexpr double normalQuantile = 1.96;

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
    const double margin = studentQuantile(count - 1, 0.05) * std::sqrt(variance / count);
    return {std::exp(mean), Estimate::Interval{std::exp(mean - margin), std::exp(mean + margin)}};
}

Estimate medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    const auto count = static_cast<double>(values.size());
    const auto rank = static_cast<std::size_t>(std::max(1.0, (count - normalQuantile * std::sqrt(count)) / 2));
    return {median(values), Estimate::Interval{values[rank - 1], values[values.size() - rank]}};
}

} // namespace pragmascope::bench
