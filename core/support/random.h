#pragma once

#include <cstdint>

namespace pragmascope {

/// SplitMix64. The standard library's distributions differ between implementations, and a seed must give the same
/// dataset and the same order of trials everywhere. One thread owns each instance.
class Random {
public:
    /// Streams of one seed are independent of each other.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

    std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15U); }

    /// Draws uniformly from `low` to `high`, both included.
    std::int64_t between(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(next() % static_cast<std::uint64_t>(high - low + 1));
    }

    /// Draws uniformly from 0 up to, but not including, 1.
    double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

private:
    static std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

} // namespace pragmascope
