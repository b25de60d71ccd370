#pragma once

#include "core/protocol/histogram.h"

namespace pragmascope {

/// A histogram made coarse enough to keep for every sample: two bins to each doubling.
struct LatencyBins {
    static constexpr int bucketsInABin = 1 << (Histogram::partBits - 1);
    static constexpr int count = Histogram::bucketCount / bucketsInABin;

    static LatencyBins of(const Histogram& histogram) {
        LatencyBins bins{histogram.buckets().empty() ? 0 : histogram.buckets().front().index / bucketsInABin};
        for (const Histogram::Bucket& bucket : histogram.buckets()) {
            bins.counts.resize(bucket.index / bucketsInABin - bins.first + 1);
            bins.counts.back() += bucket.count;
        }
        bins.counts.shrink_to_fit(); // Live play keeps thousands.
        return bins;
    }

    /// Returns the latency at which a bin begins. `bin` runs from 0 to `count`.
    static constexpr Duration edgeOf(int bin) {
        constexpr std::int64_t width = bucketsInABin;
        return Duration(bin < 2 ? bin * width : ((2 + bin % 2) * width) << (bin / 2 - 1));
    }

    int first = 0;
    std::vector<std::int64_t> counts{}; ///< The counts start at the bin `first`.
};

} // namespace pragmascope
