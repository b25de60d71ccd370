#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace pragmascope {

/// Ids run from 1 to these counts. The generator behind the pipe and the operations in front of it must agree on them.
struct ChirpSize {
    explicit ChirpSize(double scale)
        : users(std::max<std::int64_t>(10, std::llround(50'000 * scale))),
          posts(std::max<std::int64_t>(100, std::llround(1'000'000 * scale))) {}

    static constexpr std::int64_t shortestPost = 20; ///< In bytes.
    static constexpr std::int64_t longestPost = 200;

    std::int64_t users;
    std::int64_t posts;
};

} // namespace pragmascope
