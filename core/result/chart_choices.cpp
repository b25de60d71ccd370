#include "core/result/chart_choices.h"

#include "core/support/enum_table.h"

#include <algorithm>

namespace pragmascope {

std::string_view nameOf(Strip strip) {
    using enum Strip;
    static constexpr EnumNames<Strip> names{
        {Throughput, "rate"},      {Latency, "p99"},    {Busy, "busy"},     {Wal, "wal"},
        {TimeShare, "time-share"}, {Heat, "latencies"}, {Frames, "frames"}, {Checkpoints, "checkpoints"},
        {CachePages, "cache"},     {MapPages, "map"},   {Resets, "resets"}};
    return names[strip];
}

std::string_view nameOf(ChartLayout layout) {
    return layout == ChartLayout::Overlaid ? "overlay" : "timeline";
}

bool ChartChoices::showsSeries(int series) const {
    return std::ranges::count(hiddenSeries, series) == 0;
}

ChartChoices ChartChoices::forAnotherResult() const {
    ChartChoices kept = *this;
    kept.hiddenSeries.clear();
    kept.notes.clear();
    kept.title.clear();
    return kept;
}

} // namespace pragmascope
