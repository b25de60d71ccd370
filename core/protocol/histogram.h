#pragma once

#include "core/support/time.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace pragmascope {

/// Durations in log-linear buckets. Below 128 ns each nanosecond has a bucket; from there each power of two is cut
/// into 64 equal parts. A bucket is thus at most 1/64 of its lower edge wide, and its middle, which stands for it,
/// is within 0.79% of anything in it. Only buckets in use are stored. Not thread-safe.
class Histogram {
public:
    static constexpr int partBits = 6;
    /// 2^47 ns is 39 hours, beyond the longest trial. Anything longer lands in the last bucket.
    static constexpr int rangeBits = 47;
    static constexpr int bucketCount = (rangeBits - partBits + 1) << partBits;

    struct Bucket {
        int index = 0;
        std::int64_t count = 0;
        bool operator==(const Bucket&) const = default;
    };

    static constexpr int bucketOf(Duration duration) {
        const auto nanoseconds =
            static_cast<std::uint64_t>(std::clamp<std::int64_t>(duration.count(), 0, (1LL << rangeBits) - 1));
        const int shift = std::max(0, 63 - std::countl_zero(nanoseconds) - partBits);
        return (shift << partBits) + static_cast<int>(nanoseconds >> shift);
    }

    Histogram() = default;
    /// `buckets` ascend by index. `longest` is the exact longest duration, where it is known.
    Histogram(std::vector<Bucket> buckets, Duration longest);

    void record(Duration duration);
    Histogram& operator+=(const Histogram& other);
    bool operator==(const Histogram&) const = default;

    std::int64_t count() const;
    /// Returns the smallest duration that at least `share` (0 to 1) of all do not exceed, or nothing if there are none.
    std::optional<Duration> percentile(double share) const;
    std::optional<Duration> max() const;

    const std::vector<Bucket>& buckets() const { return buckets_; }
    Duration longest() const { return longest_; }

private:
    std::vector<Bucket> buckets_;
    Duration longest_{};
};

} // namespace pragmascope
