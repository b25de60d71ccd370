#include "core/runner/steady_state.h"

#include "core/protocol/trial_spec.h"

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

/// A level line changes by less than this share of the mean rate over all its length.
constexpr double levelChange = 0.1;
/// Fewer operations than this say nothing about a trend.
constexpr double fewestToJudge = 50;

struct RateAtATime {
    double seconds;
    double rate;
};

// A rate that only scatters would seldom pass a fixed bound, so a change within its own standard error is level too.
bool isLevel(std::span<const RateAtATime> rates) {
    const auto count = static_cast<double>(rates.size());
    RateAtATime mean{};
    for (const auto [seconds, rate] : rates) {
        mean = {mean.seconds + seconds / count, mean.rate + rate / count};
    }
    const double span = rates.back().seconds - rates.front().seconds;
    if (rates.size() < 3 || mean.rate * span < fewestToJudge) {
        return true;
    }
    double timeSquares = 0;
    double rateSquares = 0;
    double products = 0;
    for (const auto [seconds, rate] : rates) {
        timeSquares += (seconds - mean.seconds) * (seconds - mean.seconds);
        rateSquares += (rate - mean.rate) * (rate - mean.rate);
        products += (seconds - mean.seconds) * (rate - mean.rate);
    }
    const double slope = products / timeSquares;
    const double standardError = std::sqrt(std::max(rateSquares - slope * products, 0.0) / (count - 2) / timeSquares);
    return std::abs(slope) <= std::max(levelChange * mean.rate / span, standardError);
}

} // namespace

void SteadyStateDetector::add(Duration length, const std::vector<std::int64_t>& ended) {
    ticks_.push_back({(ticks_.empty() ? 0s : ticks_.back().end) + length, length, ended});
}

// The test is repeated at every tick, so a noisy climb would soon pass it once.
bool SteadyStateDetector::isSteady() const {
    constexpr std::size_t passesInARow = 3;
    if (ticks_.size() < passesInARow || ticks_.back().end < shortestAutomaticWarmup) {
        return false;
    }
    for (std::size_t ago = 0; ago < passesInARow; ++ago) {
        if (!endLevel(std::span(ticks_).first(ticks_.size() - ago))) {
            return false;
        }
    }
    return true;
}

bool SteadyStateDetector::endLevel(std::span<const Tick> ticks) {
    const Duration from = ticks.back().end - std::max(shortestAutomaticWarmup, ticks.back().end / 2);
    const std::span recent(std::ranges::upper_bound(ticks, from, {}, &Tick::end), ticks.end());
    for (std::size_t group = 0; group < ticks.back().ended.size(); ++group) {
        std::vector<RateAtATime> rates;
        for (const Tick& tick : recent) {
            rates.push_back({toSeconds(tick.end), static_cast<double>(tick.ended[group]) / toSeconds(tick.length)});
        }
        if (!isLevel(rates)) {
            return false;
        }
    }
    return true;
}

} // namespace pragmascope
