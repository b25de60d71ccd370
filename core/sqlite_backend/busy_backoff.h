#pragma once

// Both functions return the sleep that a busy handler takes after `earlierSleeps` others for the same lock, or nothing
// once `timeout` is used up. Like SQLite, they count planned sleep and not the time that really passed.

#include "core/support/time.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

namespace pragmascope {

/// Follows the schedule of SQLite's own busy handler.
constexpr std::optional<std::chrono::milliseconds> busyBackoff(int earlierSleeps, std::chrono::milliseconds timeout) {
    constexpr std::array delays{1ms, 2ms, 5ms, 10ms, 15ms, 20ms, 25ms, 25ms, 25ms, 50ms, 50ms, 100ms};
    const int step = std::min(earlierSleeps, static_cast<int>(delays.size()) - 1);
    const auto slept =
        std::accumulate(delays.begin(), delays.begin() + step, 0ms) + delays.back() * (earlierSleeps - step);
    if (slept >= timeout) {
        return std::nullopt;
    }
    return std::min(delays.at(step), timeout - slept);
}

constexpr std::optional<Duration> busyInterval(int earlierSleeps, Duration interval, Duration timeout) {
    const Duration left = timeout - interval * earlierSleeps;
    return left > 0s ? std::optional(std::min(interval, left)) : std::nullopt;
}

} // namespace pragmascope
