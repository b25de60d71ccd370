#include "core/protocol/histogram.h"

#include <cmath>
#include <utility>

namespace pragmascope {
namespace {

Duration middleOf(int bucket) {
    const int shift = std::max(0, (bucket >> Histogram::partBits) - 1);
    const std::int64_t lowerEdge = std::int64_t{bucket - (shift << Histogram::partBits)} << shift;
    return Duration(lowerEdge + (std::int64_t{1} << shift) / 2);
}

} // namespace

Histogram::Histogram(std::vector<Bucket> buckets, Duration longest) : buckets_(std::move(buckets)), longest_(longest) {}

void Histogram::record(Duration duration) {
    *this += Histogram({{bucketOf(duration), 1}}, duration);
}

Histogram& Histogram::operator+=(const Histogram& other) {
    std::vector<Bucket> merged;
    merged.reserve(buckets_.size() + other.buckets_.size());
    auto ours = buckets_.begin();
    for (Bucket theirs : other.buckets_) {
        for (; ours != buckets_.end() && ours->index < theirs.index; ++ours) {
            merged.push_back(*ours);
        }
        if (ours != buckets_.end() && ours->index == theirs.index) {
            theirs.count += (ours++)->count;
        }
        merged.push_back(theirs);
    }
    merged.insert(merged.end(), ours, buckets_.end());
    buckets_ = std::move(merged);
    longest_ = std::max(longest_, other.longest_);
    return *this;
}

std::int64_t Histogram::count() const {
    std::int64_t total = 0;
    for (const Bucket& bucket : buckets_) {
        total += bucket.count;
    }
    return total;
}

std::optional<Duration> Histogram::percentile(double share) const {
    const std::int64_t total = count();
    // The margin keeps a product such as 0.07 × 100 = 7.000000000000001 from rounding up to the next rank.
    const auto rank = static_cast<std::int64_t>(std::ceil(share * static_cast<double>(total) - 1e-7));
    if (rank >= total) {
        return max();
    }
    std::int64_t seen = 0;
    for (const Bucket& bucket : buckets_) {
        seen += bucket.count;
        if (seen >= rank) {
            return std::min(middleOf(bucket.index), *max());
        }
    }
    return std::nullopt;
}

std::optional<Duration> Histogram::max() const {
    if (buckets_.empty()) {
        return std::nullopt;
    }
    // In a single sample the longest duration and its bucket can arrive a tick apart.
    const int last = buckets_.back().index;
    return bucketOf(longest_) == last ? longest_ : middleOf(last);
}

} // namespace pragmascope
