#include "core/protocol/probe_tally.h"

#include <algorithm>

namespace pragmascope {

Duration TimeSpent::total() const {
    Duration sum{};
    for (const Duration part : *this) {
        sum += std::max<Duration>(part, 0s);
    }
    return sum;
}

double TimeSpent::shareOf(TimeUse use) const {
    return (*this)[use] > 0s ? toSeconds((*this)[use]) / toSeconds(total()) : 0;
}

TimeSpent& TimeSpent::operator+=(const TimeSpent& other) {
    std::ranges::transform(*this, other, begin(), std::plus());
    return *this;
}

std::int64_t ProbeTally::syncs() const {
    using enum ProbeCount;
    return counts[DatabaseSyncs] + counts[WalSyncs] + counts[JournalSyncs] + counts[FolderSyncs];
}

ProbeTally& ProbeTally::operator+=(const ProbeTally& other) {
    std::ranges::transform(counts, other.counts, counts.begin(), std::plus());
    time += other.time;
    return *this;
}

} // namespace pragmascope
