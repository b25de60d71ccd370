#include "core/experiment/experiment.h"

#include "core/experiment/spelling.h"
#include "core/experiment/value_parsing.h"
#include "core/experiment/value_text.h"
#include "core/support/errors.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

std::vector<Published> heldTo(const std::vector<Published>& published, const Key& key, const Values& values) {
    std::vector<Published> held;
    for (const Published& entry : published) {
        if (entry.when.has(key)) {
            held.push_back(entry);
            continue;
        }
        for (const Value& value : values) {
            held.emplace_back(entry).when.set(key, value);
        }
    }
    return held;
}

void requireValue(const Experiment& experiment, const Key& key) {
    if (experiment.valuesOf(key).front() == Value()) {
        const std::vector<std::string> choices(key.setting->choices.begin(), key.setting->choices.end());
        throw InputError(fmt::format("{} is missing. It can be {}", key.text(), listOf(choices, "or")));
    }
}

} // namespace

void Settings::set(const Key& key, Value value) {
    if (const auto found = std::ranges::find(assignments_, key, &Assignment::key); found != assignments_.end()) {
        found->value = std::move(value);
    } else {
        assignments_.push_back({key, std::move(value)});
    }
}

bool Settings::has(const Key& key) const {
    return std::ranges::find(assignments_, key, &Assignment::key) != assignments_.end();
}

const Value& Settings::operator[](const Key& key) const {
    const auto found = std::ranges::find(assignments_, key, &Assignment::key);
    return found == assignments_.end() ? key.setting->fallback : found->value;
}

Values Experiment::valuesOf(const Key& key) const {
    const auto axis = std::ranges::find(axes, key, &Axis::key);
    return axis == axes.end() ? Values{settings[key]} : axis->values;
}

void Experiment::assign(const Key& key, const Values& values) {
    if (values.size() != 1) {
        validateAxis({key, values});
    }
    const Values before = valuesOf(key);
    if (values == before) {
        return;
    }
    if (key.setting->effect != Effect::Procedure) {
        published = heldTo(published, key, before);
    }
    if (const auto axis = std::ranges::find(axes, key, &Axis::key); axis != axes.end()) {
        axis->values = values;
    } else if (values.size() > 1) {
        axes.push_back({key, values});
    } else {
        settings.set(key, values.front());
    }
}

void Experiment::validate() const {
    requireValue(*this, Key::of(Section::Dataset, "name"));
    if (groups.empty()) {
        throw InputError("there is no group. Add one, such as [groups.readers] with do = \"timeline\"");
    }
    std::int64_t threads = 0;
    for (const std::string& group : groups) {
        requireValue(*this, Key::of(Section::Group, "do", group));
        std::int64_t most = 0;
        for (const Value& value : valuesOf(Key::of(Section::Group, "threads", group))) {
            most = std::max(most, std::get<std::int64_t>(value));
        }
        threads += most;
    }
    if (threads > limits::threads) {
        throw InputError(fmt::format("the groups have {} threads together, and the limit is {}", formatCount(threads),
                                     formatCount(limits::threads)));
    }
    std::size_t cells = 1;
    for (const Axis& axis : axes) {
        cells *= axis.values.size();
        if (cells > limits::cells) {
            throw InputError(fmt::format("the varied settings make more than the limit of {} cells", limits::cells));
        }
    }
}

const Axis* Experiment::comparedAxis() const {
    const Axis* found = nullptr;
    for (const Axis& axis : axes) {
        if (compares && axis.values.size() > 1 && (!found || axis.key == compareAlong)) {
            found = &axis;
        }
    }
    return found;
}

Metric Experiment::headlineMetric() const {
    return compareMetric.value_or(Metric{groups.front(), &fieldNamed("ops_per_s")});
}

int Experiment::rounds() const {
    return static_cast<int>(settings.get<std::int64_t>(Section::Run, "rounds"));
}

void validateAxis(const Axis& axis) {
    if (axis.key == Key::of(Section::Run, "rounds")) {
        throw InputError("run.rounds cannot be varied: a round is one trial of every cell");
    }
    if (axis.values.empty()) {
        throw InputError(axis.key.text() + " has no values to vary over");
    }
    if (axis.values.size() > limits::cells) {
        throw InputError(fmt::format("{} has more values than the limit of {} cells", axis.key.text(), limits::cells));
    }
}

void applyOverride(Experiment& experiment, std::string_view assignment) {
    const auto equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        throw InputError(quote(assignment) + " is not KEY=VALUE, such as pragmas.mmap_size=256MiB");
    }
    std::string_view name = trimmed(assignment.substr(0, equals));
    if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) {
        name = name.substr(1, name.size() - 2);
    }
    const Key key = Key::parse(name, experiment.groups);
    std::string values(assignment.substr(equals + 1));
    // People paste these from a file, and no value contains one.
    std::erase_if(values,
                  [](char character) { return std::string_view("\"'[]").find(character) != std::string::npos; });
    experiment.assign(key, parseValueList(key, values));
}

} // namespace pragmascope
