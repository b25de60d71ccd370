#pragma once

// Which pairs of cells an answer is about.

#include "core/result/result.h"

namespace pragmascope {

/// Identical runs differ by about this much on a shared machine.
constexpr double ordinaryDrift = 1.2;

/// A comparison turned so that the larger figure comes first.
struct Contrast {
    std::size_t higher;
    std::size_t lower;
    double factor;   ///< At least 1. Infinite where a zero leaves the ratio undefined.
    double peak = 0; ///< The larger figure, which orders equal factors.
};

/// One for each run of cells that differ only along the compared axis. The widest comes first.
std::vector<Contrast> widestContrastsOf(const Result& result);

} // namespace pragmascope
