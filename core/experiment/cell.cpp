#include "core/experiment/cell.h"

#include "core/settings/value_text.h"
#include "core/support/lists.h"

#include <algorithm>
#include <map>

namespace pragmascope {

namespace {

std::string labelOfWhatApplies(const Cell& cell) {
    Settings applied = cell.varied;
    applied.eraseIf([&](const Key& key) { return !appliesTo(cell, key); });
    const Key engine = Key::of(Section::Run, "engine");
    if (applied.begin() == applied.end() && applied != cell.varied) {
        applied.set(engine, cell.settings[engine]);
    }
    return labelOf(applied);
}

void numberRepeatedLabels(std::vector<Cell>& cells) {
    std::map<std::string, int> uses;
    for (Cell& cell : cells) {
        if (const int use = ++uses[cell.label]; use > 1) {
            cell.label += " (" + std::to_string(use) + ")";
        }
    }
}

} // namespace

bool appliesTo(const Cell& cell, const Key& key) {
    return key.setting->section != Section::Pragmas || appliesOnEveryEngine(key.setting->name) ||
           engineWithId(cell.settings.get<std::string>(Section::Run, "engine")) == Engine::Sqlite;
}

std::vector<Cell> cellsOf(const Experiment& experiment) {
    std::size_t count = 1;
    for (const Axis& axis : experiment.axes) {
        count *= axis.values.size();
    }
    std::vector<Cell> cells(count);
    const Axis* compared = experiment.comparedAxis();
    const std::size_t baseline = experiment.baselinePosition();
    for (std::size_t index = 0; index < count; ++index) {
        Cell& cell = cells[index];
        std::size_t stride = count;
        for (const Axis& axis : experiment.axes) {
            stride /= axis.values.size();
            const std::size_t position = index / stride % axis.values.size();
            cell.varied.set(axis.key, axis.values[position]);
            if (&axis == compared) {
                cell.series = static_cast<int>(position);
            }
            if (&axis == compared && position != baseline) {
                cell.baseline = index - position * stride + baseline * stride;
            }
        }
        cell.settings = experiment.settingsOf(cell.varied[Key::variant()]);
        cell.settings.setAll(cell.varied);
        cell.label = labelOfWhatApplies(cell);
    }
    numberRepeatedLabels(cells);
    return cells;
}

std::string labelOf(const Settings& varied) {
    const std::string label = joined(varied, " · ", [&](const Assignment& each) {
        const auto alike =
            std::ranges::count(varied, each.key.setting, [](const Assignment& any) { return any.key.setting; });
        return labelText(each.key, each.value, alike > 1);
    });
    return label.empty() ? "As set" : label;
}

std::string labelOfChanges(const Cell& before, const Cell& after) {
    const std::string label = joined(after.varied, " · ", [&](const Assignment& each) {
        return before.settings[each.key] == each.value ? "" : labelText(each.key, each.value);
    });
    return label.empty() ? "No change" : label;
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

Cell firstActiveCellOf(const Experiment& experiment) {
    const std::vector<Cell> cells = cellsOf(experiment);
    const auto active = std::ranges::find_if(cells, [&](const Cell& cell) {
        return std::ranges::none_of(trialOf(experiment, cell.settings).workload.groups, &GroupSpec::idle);
    });
    return active == cells.end() ? cells.front() : *active;
}

} // namespace pragmascope
