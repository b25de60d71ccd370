#pragma once

// The built-in datasets' sizes at a scale. Ids run from 1 to these counts, so the generators behind the pipe and the
// operations in front of it must agree on them.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace pragmascope {

/// Raise this when the same seed would give other rows, so that cached files are not mistaken for the new ones.
constexpr int generatorsVersion = 1;

enum class BuiltIn { Chirp, Items, News, Events };

struct BuiltInDataset {
    BuiltIn id;
    std::string_view name;
    double bytesAtFullScale;    ///< The size on disk at scale 1, or somewhat more.
    double bytesBuiltPerSecond; ///< A guess for time estimates, from one core of a cloud machine.
};

inline constexpr std::array builtInDatasets{
    BuiltInDataset{BuiltIn::Chirp, "chirp", 340e6, 70e6}, BuiltInDataset{BuiltIn::Items, "items", 6.3e9, 190e6},
    BuiltInDataset{BuiltIn::News, "news", 3e6, 70e6}, BuiltInDataset{BuiltIn::Events, "events", 13e6, 90e6}};

inline std::vector<std::string_view> datasetNames() {
    std::vector<std::string_view> names;
    std::ranges::transform(builtInDatasets, std::back_inserter(names), &BuiltInDataset::name);
    return names;
}

inline std::optional<BuiltIn> builtInNamed(std::string_view name) {
    const auto* found = std::ranges::find(builtInDatasets, name, &BuiltInDataset::name);
    return found == builtInDatasets.end() ? std::nullopt : std::optional(found->id);
}

inline std::int64_t scaledCount(double atFullScale, double scale, std::int64_t fewest) {
    return std::max<std::int64_t>(fewest, std::llround(atFullScale * scale));
}

struct ChirpSize {
    explicit ChirpSize(double scale) : users(scaledCount(50'000, scale, 10)), posts(scaledCount(1e6, scale, 100)) {}

    static constexpr std::int64_t shortestPost = 20; ///< In bytes.
    static constexpr std::int64_t longestPost = 200;

    std::int64_t users;
    std::int64_t posts;
};

struct ItemsSize {
    explicit ItemsSize(double scale) : items(scaledCount(1e7, scale, 100)) {}

    static constexpr std::int64_t categories = 1000;
    static constexpr std::int64_t textBytes = 500;

    std::int64_t items; ///< Scores also run from 1 to this count.
};

struct NewsSize {
    explicit NewsSize(double scale)
        : users(scaledCount(100, scale, 10)), posts(scaledCount(1000, scale, 20)),
          comments(scaledCount(10'000, scale, 100)) {}

    static constexpr std::int64_t shortestTitle = 20; ///< In bytes.
    static constexpr std::int64_t longestTitle = 80;
    static constexpr std::int64_t shortestBody = 40;
    static constexpr std::int64_t longestBody = 300;

    std::int64_t users;
    std::int64_t posts;
    std::int64_t comments;
};

struct EventsSize {
    explicit EventsSize(double scale) : events(scaledCount(200'000, scale, 100)) {}

    static constexpr std::int64_t lastUser = 999; ///< User ids run from 0 to this, at any scale.
    static constexpr std::int64_t largestAmount = 10'000;
    static constexpr std::int64_t payloadBytes = 32;

    std::int64_t events;
};

/// Returns a built-in dataset's size on disk or somewhat more, and zero for any other name.
inline std::int64_t builtInBytes(std::string_view name, double scale) {
    constexpr std::int64_t emptyTables = 200'000;
    const auto* found = std::ranges::find(builtInDatasets, name, &BuiltInDataset::name);
    return found == builtInDatasets.end() ? 0 : emptyTables + std::llround(found->bytesAtFullScale * scale);
}

} // namespace pragmascope
