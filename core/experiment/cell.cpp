#include "core/experiment/cell.h"

#include "core/experiment/operations.h"
#include "core/experiment/value_text.h"
#include "core/support/overloaded.h"
#include "core/support/random.h"

#include <algorithm>

namespace pragmascope {
namespace {

template <class T>
std::optional<T> optionalOf(const Value& value) {
    const T* held = std::get_if<T>(&value);
    return held ? std::optional(*held) : std::nullopt;
}

std::optional<PragmaValue> forSqlite(const Value& value) {
    using Result = std::optional<PragmaValue>;
    return std::visit(Overloaded{[](bool on) -> Result { return std::int64_t{on ? 1 : 0}; },
                                 [](std::int64_t number) -> Result { return number; },
                                 [](const std::string& word) -> Result { return word; },
                                 [](const auto&) -> Result { return std::nullopt; }},
                      value);
}

Workload workloadOf(const Experiment& experiment, const Settings& settings) {
    Workload workload;
    for (const Setting& setting : allSettings()) {
        if (setting.section == Section::Pragmas) {
            workload.pragmas.push_back({std::string(setting.name), forSqlite(settings[Key{&setting}])});
        }
    }
    for (const std::string& group : experiment.groups) {
        workload.groups.push_back(
            {.name = group,
             .threads = static_cast<int>(settings.get<std::int64_t>(Section::Group, "threads", group)),
             .rate = optionalOf<double>(settings[Key::of(Section::Group, "rate", group)]),
             .operation = operationNamed(settings.get<std::string>(Section::Group, "do", group),
                                         settings.get<double>(Section::Dataset, "scale"))});
    }
    return workload;
}

} // namespace

std::vector<Cell> cellsOf(const Experiment& experiment) {
    std::size_t count = 1;
    for (const Axis& axis : experiment.axes) {
        count *= axis.values.size();
    }
    std::vector<Cell> cells(count, Cell{.settings = experiment.settings});
    for (std::size_t index = 0; index < count; ++index) {
        Cell& cell = cells[index];
        std::size_t stride = count;
        for (const Axis& axis : experiment.axes) {
            stride /= axis.values.size();
            const std::size_t position = index / stride % axis.values.size();
            cell.varied.set(axis.key, axis.values[position]);
            cell.settings.set(axis.key, axis.values[position]);
            if (&axis == experiment.comparedAxis() && position > 0) {
                cell.series = static_cast<int>(position);
                cell.baseline = index - position * stride;
            }
        }
        cell.label = labelOf(cell.varied);
    }
    return cells;
}

std::string labelOf(const Settings& varied) {
    std::string label;
    for (const auto& [key, value] : varied) {
        const auto alike =
            std::ranges::count(varied, key.setting, [](const Assignment& each) { return each.key.setting; });
        label += (label.empty() ? "" : " · ") + labelText(key, value, alike > 1);
    }
    return label.empty() ? "As set" : label;
}

std::string labelOfChanges(const Cell& before, const Cell& after) {
    std::string label;
    for (const auto& [key, value] : after.varied) {
        if (before.settings[key] != value) {
            label += (label.empty() ? "" : " · ") + labelText(key, value);
        }
    }
    return label.empty() ? "No change" : label;
}

TrialSpec trialOf(const Experiment& experiment, const Settings& settings, int round) {
    using enum Section;
    return {.dataset = {.name = settings.get<std::string>(Dataset, "name"),
                        .scale = settings.get<double>(Dataset, "scale"),
                        .seed = settings.get<std::int64_t>(Dataset, "seed"),
                        .pageSize = optionalOf<std::int64_t>(settings[Key::of(Pragmas, "page_size")]),
                        .autoVacuum = optionalOf<std::string>(settings[Key::of(Pragmas, "auto_vacuum")])},
            .workload = workloadOf(experiment, settings),
            .warmup = settings.get<Duration>(Run, "warmup"),
            .duration = settings.get<Duration>(Run, "duration"),
            .seed = Random(settings.get<std::int64_t>(Run, "seed"), round).next(),
            .memoryStatistics = settings.get<bool>(Run, "memstatus"),
            .diskLimit = optionalOf<std::int64_t>(settings[Key::of(Run, "disk_limit")])};
}

Value valueOfPragma(const Pragma& pragma) {
    if (!pragma.value) {
        return {};
    }
    const Setting& setting = *Key::of(Section::Pragmas, pragma.name).setting;
    const auto* number = std::get_if<std::int64_t>(&*pragma.value);
    if (!number) {
        return std::get<std::string>(*pragma.value);
    }
    if (setting.kind == Kind::Switch) {
        return *number != 0; // cache_spill answers "on" with its threshold in pages.
    }
    if (setting.numberedChoices && *number >= 0 && *number < std::ssize(setting.choices)) {
        return std::string(setting.choices[*number]);
    }
    return *number;
}

std::optional<Citation> publishedFigure(const Experiment& experiment, const Settings& settings, const Metric& metric) {
    for (const Published& entry : experiment.published) {
        const auto figure = std::ranges::find(entry.figures, metric, &Published::Figure::metric);
        const auto holds = [&](const Assignment& condition) { return settings[condition.key] == condition.value; };
        // Live play changes settings without going through Experiment::assign.
        const auto unchanged = [&](const Assignment& each) {
            return entry.when.has(each.key) || std::ranges::count(experiment.valuesOf(each.key), each.value) > 0;
        };
        if (figure != entry.figures.end() && std::ranges::all_of(entry.when, holds) &&
            std::ranges::all_of(settings, unchanged)) {
            return Citation{figure->value, entry.source};
        }
    }
    return std::nullopt;
}

} // namespace pragmascope
