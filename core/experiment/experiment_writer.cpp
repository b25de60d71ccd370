#include "core/experiment/experiment_writer.h"

#include "core/experiment/toml_document.h"
#include "core/experiment/value_text.h"
#include "core/support/format.h"

#include <fmt/format.h>

#include <algorithm>

namespace pragmascope {
namespace {

std::string literal(const Key& key, const Value& value) {
    const std::string text = canonicalText(*key.setting, value);
    const bool bare =
        std::holds_alternative<bool>(value) || text.find_first_not_of("-.0123456789") == std::string::npos;
    return bare ? text : tomlString(text);
}

template <class Range, class ToText>
std::string joined(const Range& items, ToText toText) {
    std::string text;
    for (const auto& item : items) {
        text += (text.empty() ? "" : ", ") + toText(item);
    }
    return text;
}

std::string textLine(std::string_view name, const std::string& text) {
    return text.empty() ? "" : fmt::format("{} = {}\n", name, tomlString(text));
}

std::string table(std::string_view heading, const std::string& lines) {
    return lines.empty() ? "" : fmt::format("\n[{}]\n{}", heading, lines);
}

std::string settingLines(const Experiment& experiment, Section section, const std::string& group = {}) {
    std::string lines;
    for (const auto& [key, value] : experiment.settings) {
        const bool varied = std::ranges::count(experiment.axes, key, &Axis::key) > 0;
        if (key.setting->section == section && key.group == group && !varied && value != Value()) {
            lines += fmt::format("{} = {}\n", key.setting->name, literal(key, value));
        }
    }
    return lines;
}

std::string axisLines(const Experiment& experiment) {
    std::string lines;
    for (const Axis& axis : experiment.axes) {
        lines += fmt::format("{} = [{}]\n", tomlString(axis.key.text()),
                             joined(axis.values, [&](const Value& value) { return literal(axis.key, value); }));
    }
    return lines;
}

std::string comparisonLines(const Experiment& experiment) {
    const std::string along = experiment.compareAlong ? experiment.compareAlong->text() : "";
    return textLine("along", experiment.compares ? along : "none") +
           textLine("metric", experiment.compareMetric ? experiment.compareMetric->text() : "");
}

std::string publishedLines(const Published& published) {
    const auto condition = [](const Assignment& each) {
        return tomlString(each.key.text()) + " = " + literal(each.key, each.value);
    };
    const auto figure = [](const Published::Figure& each) {
        return tomlString(each.metric.text()) + " = " + formatExact(each.value);
    };
    return textLine("source", published.source) + fmt::format("when = {{ {} }}\nfigures = {{ {} }}\n",
                                                              joined(published.when, condition),
                                                              joined(published.figures, figure));
}

} // namespace

std::string writeExperiment(const Experiment& experiment) {
    std::string toml = "format = 1\n" + textLine("title", experiment.title) +
                       textLine("question", experiment.question) + textLine("about", experiment.about);
    if (!experiment.chips.empty()) {
        toml += "chips = [" + joined(experiment.chips, [](const Key& key) { return tomlString(key.text()); }) + "]\n";
    }
    for (const Section section : {Section::Dataset, Section::Run, Section::Pragmas}) {
        toml += table(nameOf(section), settingLines(experiment, section));
    }
    for (const std::string& group : experiment.groups) {
        // Written even when empty: the heading is what declares the group.
        toml += fmt::format("\n[groups.{}]\n{}", tomlKey(group), settingLines(experiment, Section::Group, group));
    }
    toml += table("vary", axisLines(experiment)) + table("compare", comparisonLines(experiment));
    for (const Published& published : experiment.published) {
        toml += table("[published]", publishedLines(published));
    }
    return toml;
}

} // namespace pragmascope
