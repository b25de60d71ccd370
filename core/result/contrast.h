#pragma once

// Which pairs of cells an answer is about.

#include "core/result/comparison.h"

namespace pragmascope {

/// Identical runs differ by about this much on a shared machine.
constexpr double ordinaryDrift = 1.2;

/// A comparison of the headline metric, turned so that the larger figure comes first.
struct Contrast {
    std::size_t higher;
    std::size_t lower;
    double factor;   ///< At least 1. Infinite where a zero leaves the ratio undefined.
    double peak = 0; ///< The larger figure, which orders equal factors.
    int rounds = 0;
    std::optional<Interval> interval{}; ///< On `factor`.
};

/// For rounds too few for a verdict: one for each run of cells that differ only along the compared axis. The widest
/// comes first.
std::vector<Contrast> widestContrastsOf(const Result& result);

/// The comparisons that have rounds enough for a verdict. In each list the widest comes first.
struct RankedContrasts {
    std::vector<Contrast> all;
    /// Those that differ even allowing for how many were made.
    std::vector<Contrast> decisive;
    /// How many differ when each is taken alone.
    int differingAlone = 0;
};

RankedContrasts rankedContrastsOf(const Result& result);

} // namespace pragmascope
