// This file has the members of Experiment that title a comparison.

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

constexpr auto noComparison = "nothing";

// The order of the values is left out, since it changes nothing that the title says.
std::string identityOf(const Axis* compared) {
    if (!compared) {
        return noComparison;
    }
    auto texts =
        mapped(compared->values, [&](const Value& value) { return canonicalText(*compared->key.setting, value); });
    std::ranges::sort(texts);
    return compared->key.text() + "=" + joined(texts, ",");
}

} // namespace

void Experiment::retitleAfter(const Experiment& before) {
    if (titledFor.empty()) {
        titledFor = identityOf(before.comparedAxis());
    }
    if (isTitledForItsComparison()) {
        titledFor.clear();
    }
}

bool Experiment::isTitledForItsComparison() const {
    return titledFor.empty() || titledFor == identityOf(comparedAxis());
}

std::string Experiment::titleOfResults() const {
    if (isTitledForItsComparison()) {
        return title;
    }
    if (const Axis* compared = comparedAxis()) {
        // The title of an experiment that compared nothing names its workload, which is still the same.
        return (titledFor == noComparison && !title.empty() ? title + " · " : "") + titleOfComparison(*compared);
    }
    const bool hasOneCell = std::ranges::all_of(axes, [](const Axis& axis) { return axis.values.size() == 1; });
    return hasOneCell && !axes.empty() ? capitalised(cellsOf(*this).front().label) : title;
}

} // namespace pragmascope
