#pragma once

// Chooses the pairs of cells that an answer is about.

#include "core/result/comparison.h"

namespace pragmascope {

/// Identical runs differ by about this much on a shared machine.
constexpr double ordinaryDrift = 1.2;

/// A comparison of the headline metric, turned so that the larger figure comes first.
struct Contrast {
    std::size_t higher;
    std::size_t lower;
    double factor;   ///< The factor is at least 1, and infinite where a zero leaves the ratio undefined.
    double peak = 0; ///< The larger figure, which orders equal factors.
    int rounds = 0;
    std::optional<Interval> interval{}; ///< The confidence interval on `factor`.
};

/// Use this when the rounds are too few for a verdict. It returns one contrast for each set of cells that differ only
/// along the compared axis. The gap that stands out most from the scatter within its trials comes first.
std::vector<Contrast> widestContrastsOf(const Result& result);

/// The comparisons that have rounds enough for a verdict. In each list the widest comes first.
struct RankedContrasts {
    std::vector<Contrast> all;
    /// These contrasts differ even after allowing for how many comparisons were made.
    std::vector<Contrast> decisive;
    /// The number of comparisons that differ when each is taken alone.
    int differingAlone = 0;
};

RankedContrasts rankedContrastsOf(const Result& result);

} // namespace pragmascope
