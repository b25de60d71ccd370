#include "core/experiment_files/experiment_writer.h"

#include "core/experiment_files/profile_reader.h"
#include "core/settings/value_text.h"
#include "core/sql/generators.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/toml/toml_document.h"

#include <fmt/format.h>

#include <algorithm>

namespace pragmascope {
namespace {

std::string literal(const Key& key, const Value& value) {
    const std::string text = canonicalText(*key.setting, value);
    if (std::holds_alternative<std::string>(value)) {
        return key.setting->kind == Kind::Mix && text.starts_with('{') ? text : tomlString(text);
    }
    const bool bare =
        std::holds_alternative<bool>(value) || text.find_first_not_of("-.0123456789") == std::string::npos;
    return bare ? text : tomlString(text);
}

std::string textLine(std::string_view name, const std::string& text) {
    return text.empty() ? "" : fmt::format("{} = {}\n", name, tomlString(text));
}

// The items are keys or metrics.
template <class Named>
std::string listLine(std::string_view name, const std::vector<Named>& items) {
    const std::string list = joined(items, ", ", [](const Named& item) { return tomlString(item.text()); });
    return items.empty() ? "" : fmt::format("{} = [{}]\n", name, list);
}

std::string table(std::string_view heading, const std::string& lines) {
    return lines.empty() ? "" : fmt::format("\n[{}]\n{}", heading, lines);
}

std::string inlineTable(const Settings& settings) {
    return fmt::format("{{ {} }}", joined(settings, ", ", [](const Assignment& each) {
                           return tomlString(each.key.text()) + " = " + literal(each.key, each.value);
                       }));
}

// Writes the settings whose keys begin with `heading`. Each group has a heading to itself.
std::string settingLines(const Experiment& experiment, const std::string& heading) {
    std::string lines;
    for (const auto& [key, value] : experiment.settings) {
        const bool varied = std::ranges::count(experiment.axes, key, &Axis::key) > 0;
        // For a group, "default" is what keeps it from inheriting.
        const bool saysSomething = value != Value() || key.parent();
        if (const std::string path = key.text(); path.starts_with(heading + ".") && !varied && saysSomething) {
            lines += fmt::format("{} = {}\n", path.substr(heading.size() + 1), literal(key, value));
        }
    }
    return lines;
}

std::string sqlLines(const std::string& key, const std::vector<Sql>& texts) {
    if (texts.size() < 2) {
        return texts.empty() ? "" : textLine(key, texts.front().text);
    }
    std::string lines = key + " = [\n";
    for (const Sql& sql : texts) {
        lines += "    " + tomlString(sql.text) + ",\n";
    }
    return lines + "]\n";
}

std::string operationLines(const OperationSpec& operation) {
    if (operation.form == OperationForm::Steps) {
        return fmt::format("steps = [{}]\n", joined(operation.steps, ", ", tomlString));
    }
    std::string lines = sqlLines(operation.form == OperationForm::Script ? "script" : "sql", operation.sql);
    for (const std::string& dialect : allDialects()) {
        lines += operation.dialectSql.contains(dialect) ? sqlLines(dialect, operation.dialectSql.at(dialect)) : "";
    }
    for (const auto& [key, member] :
         {std::pair("work", &AfterStatement::work), std::pair("pauses", &AfterStatement::pause)}) {
        const std::vector<Duration> times = mapped(operation.afterStatements, member);
        const auto textOf = [](Duration time) {
            return literal(Key::of(Section::Group, "pause", groupDefaults), time);
        };
        if (std::ranges::count(times, 0s) < std::ssize(times)) {
            lines += fmt::format("{} = [{}]\n", key, joined(times, ", ", textOf));
        }
    }
    for (const ParameterSpec& parameter : operation.parameters) {
        lines += textLine("params." + tomlKey(parameter.name), generatorText(parameter));
    }
    return lines;
}

std::string variantLines(const Variant& variant) {
    std::string lines = textLine("name", variant.name);
    if (const auto& profile = variant.profile) {
        // A user's profile is written out, so that a stored experiment does not depend on another file.
        const bool builtIn = std::ranges::count(allProfiles(), *profile) > 0;
        lines += builtIn ? textLine("profile", profile->name) : "profile = " + inlineTable(profile->settings) + "\n";
    }
    return variant.set == Settings() ? lines : lines + "set = " + inlineTable(variant.set) + "\n";
}

std::string axisLines(const Experiment& experiment) {
    std::string lines;
    for (const Axis& axis : experiment.axes) {
        const bool implied = &axis == &experiment.axes.front() && axis.key == Key::variant() &&
                             std::ranges::equal(axis.values, experiment.variants, {}, {},
                                                [](const Variant& variant) { return Value(variant.name); });
        if (!implied) {
            lines +=
                fmt::format("{} = [{}]\n", tomlString(axis.key.text()),
                            joined(axis.values, ", ", [&](const Value& value) { return literal(axis.key, value); }));
        }
    }
    return lines;
}

std::string comparisonLines(const Experiment& experiment) {
    const std::string along = experiment.compareAlong ? experiment.compareAlong->text() : "";
    const std::string baseline =
        experiment.baselinePosition() > 0
            ? "baseline = " + literal(*experiment.compareAlong, *experiment.compareBaseline) + "\n"
            : "";
    return textLine("along", experiment.compares ? along : "none") + baseline +
           textLine("metric", experiment.compareMetric ? experiment.compareMetric->text() : "") +
           textLine("titled_for", experiment.titledFor) + textLine("fix_for", experiment.fixFor);
}

std::string publishedLines(const Published& published) {
    const auto figure = [](const Published::Figure& each) {
        return tomlString(each.metric.text()) + " = " + formatExact(each.value);
    };
    return textLine("source", published.source) + fmt::format("when = {}\nfigures = {{ {} }}\n",
                                                              inlineTable(published.when),
                                                              joined(published.figures, ", ", figure));
}

} // namespace

std::string writeExperiment(const Experiment& experiment) {
    std::string toml = "format = 1\n" + textLine("title", experiment.title) + textLine("topic", experiment.topic) +
                       textLine("question", experiment.question) + textLine("about", experiment.about) +
                       listLine("chips", experiment.chips) + listLine("columns", experiment.columns);
    for (const char* heading : {"dataset", "run", "pragmas", "group_defaults"}) {
        toml += table(heading, settingLines(experiment, heading));
    }
    for (const std::string& group : experiment.groups) {
        // Written even when empty: the heading is what declares the group.
        toml += fmt::format("\n[groups.{}]\n{}", tomlKey(group), settingLines(experiment, "groups." + group));
    }
    for (const OperationSpec& operation : experiment.operations) {
        toml += table("operations." + tomlKey(operation.name), operationLines(operation));
    }
    for (const CheckSpec& check : experiment.checks) {
        toml += table("checks." + tomlKey(check.name),
                      textLine("sql", check.sql.text) + textLine("grows_by", check.growsBy));
    }
    for (const Variant& variant : experiment.variants) {
        toml += table("[variants]", variantLines(variant));
    }
    toml += table("vary", axisLines(experiment)) + table("compare", comparisonLines(experiment));
    for (const Published& published : experiment.published) {
        toml += table("[published]", publishedLines(published));
    }
    return toml;
}

} // namespace pragmascope
