// This file has the member of Experiment that titles a comparison.

#include "core/experiment/cell.h"
#include "core/settings/value_text.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

// "Page cache: 62.5 MiB versus 2 MiB", "WAL versus TRUNCATE".
std::string titleOfComparison(const Axis& axis) {
    constexpr std::size_t mostNamed = 4;
    const Setting& setting = *axis.key.setting;
    if (axis.values.size() > mostNamed) {
        return fmt::format("{}: {} values compared", titleOf(axis.key), axis.values.size());
    }
    const auto texts = mapped(axis.values, [&](const Value& value) { return valueText(setting, value); });
    const std::string values = texts.size() == 2 ? texts[0] + " versus " + texts[1] : listOf(texts, "and");
    const bool speakForThemselves =
        axis.key == Key::variant() || setting.name == "journal_mode" || setting.name == "engine";
    return speakForThemselves ? values : titleOf(axis.key) + ": " + values;
}

bool compareTheSame(const Axis* one, const Axis* other) {
    return one && other ? one->key == other->key && std::ranges::is_permutation(one->values, other->values)
                        : one == other;
}

} // namespace

void Experiment::retitleAfter(const Experiment& before) {
    const Axis* compared = comparedAxis();
    if (compareTheSame(compared, before.comparedAxis())) {
        return;
    }
    // The title of an experiment that compared nothing names its workload, which is still the same.
    const std::string workload = title.empty() ? "" : title + " · ";
    const bool namesTheWorkload =
        before.compareTitle.empty() ? !before.comparedAxis() : before.compareTitle.starts_with(workload);
    if (compared) {
        compareTitle = (namesTheWorkload ? workload : "") + titleOfComparison(*compared);
    } else {
        compareTitle = namesTheWorkload || axes.empty() ? "" : capitalised(cellsOf(*this).front().label);
    }
}

} // namespace pragmascope
