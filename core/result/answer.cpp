#include "core/result/answer.h"

#include "core/experiment/operations.h"
#include "core/experiment/spelling.h"
#include "core/experiment/value_text.h"
#include "core/result/comparison.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

// Identical runs differ by about this much on a shared machine.
constexpr double ordinaryDrift = 1.2;

std::string joined(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts) {
        text += (text.empty() || part.empty() ? "" : " · ") + part;
    }
    return text;
}

// "reads", "read p99".
std::string nounOf(const Result& result, const Metric& metric) {
    if (!metric.field) {
        return "peak WAL size";
    }
    std::string noun =
        fmt::format(fmt::runtime(metric.field->title), activityOf(result, result.groupIndex(metric.group)));
    return noun.ends_with("/s") ? noun.erase(noun.size() - 2) : noun;
}

/// A comparison turned so that the larger figure comes first.
struct Contrast {
    std::size_t higher;
    std::size_t lower;
    double factor; ///< At least 1. Infinite where a zero leaves the ratio undefined.
};

std::optional<Contrast> contrastOf(const Result& result, const Comparison& comparison) {
    const auto baseline = result.valueOf(comparison.metric, result.cells[comparison.baseline]);
    const auto cell = result.valueOf(comparison.metric, result.cells[comparison.cell]);
    if (!baseline || !cell || (!comparison.ratio && *baseline == *cell)) {
        return std::nullopt;
    }
    const bool baselineIsHigher = comparison.ratio ? *comparison.ratio < 1 : *baseline > *cell;
    return Contrast{baselineIsHigher ? comparison.baseline : comparison.cell,
                    baselineIsHigher ? comparison.cell : comparison.baseline,
                    comparison.ratio ? std::max(*comparison.ratio, 1 / *comparison.ratio) : HUGE_VAL};
}

class Wording {
public:
    explicit Wording(const Result& result)
        : result_(result), metric_(result.experiment.headlineMetric()), noun_(nounOf(result, metric_)) {}

    // "with the writer at 1k/s, WAL served 230× the reads of DELETE"
    std::string of(const Contrast& contrast) const {
        const std::string higher = side(contrast.higher);
        const std::string lower = side(contrast.lower);
        const std::string_view verb = metric_.measure() == Measure::PerSecond ? "served" : "had";
        if (std::isinf(contrast.factor)) {
            return fmt::format("{}{} {} {} and {} {} {}", context(contrast.higher), higher, verb,
                               amount(contrast.higher), lower, verb, amount(contrast.lower));
        }
        // Two digits: a third would claim more than a rerun keeps.
        const double step = std::pow(10, std::floor(std::log10(contrast.factor)) - 1);
        return fmt::format("{}{} {} {}× the {} of {}", context(contrast.higher), higher, verb,
                           formatNumber(std::round(contrast.factor / step) * step), noun_, lower);
    }

    std::string ofLittleDifference(const Contrast& largest) const {
        return fmt::format("{} changed the {} by at most {}, no more than reruns can differ",
                           titleOf(result_.experiment.comparedAxis()->key), noun_, formatShare(largest.factor - 1));
    }

    std::string ofOneCell(std::size_t cell) const {
        const bool labelled = result_.cells.size() > 1 || !result_.experiment.axes.empty();
        return (labelled ? result_.cells[cell].cell.label + ": " : "") + amount(cell);
    }

    std::string side(std::size_t cell) const {
        const Key& key = result_.experiment.comparedAxis()->key;
        return labelText(key, result_.cells[cell].cell.settings[key]);
    }

private:
    std::string amount(std::size_t cell) const {
        const std::string figure = formatMeasure(metric_.measure(), result_.valueOf(metric_, result_.cells[cell]));
        if (metric_.measure() == Measure::PerSecond) {
            return fmt::format("{} {} a second", figure, noun_);
        }
        return metric_.measure() == Measure::Count ? figure + " " + noun_ : fmt::format("a {} of {}", noun_, figure);
    }

    std::string context(std::size_t cell) const {
        std::vector<std::string> parts;
        for (const auto& [key, value] : result_.cells[cell].cell.varied) {
            if (key == result_.experiment.comparedAxis()->key) {
                continue;
            }
            const bool isPace = key.setting->kind == Kind::Rate && value != Value(0.0);
            parts.push_back(isPace ? fmt::format("the {} at {}", key.group, labelText(key, value, false))
                                   : labelText(key, value));
        }
        return parts.empty() ? "" : "with " + listOf(parts, "and") + ", ";
    }

    const Result& result_;
    Metric metric_;
    std::string noun_;
};

Answer answerFrom(const Result& result, std::vector<Contrast> contrasts) {
    std::ranges::stable_sort(contrasts, std::greater(), &Contrast::factor);
    const Contrast& largest = contrasts.front();
    const Wording wording(result);
    if (largest.factor < ordinaryDrift) {
        return {wording.ofLittleDifference(largest), {}, largest.higher};
    }
    Answer answer{capitalised(wording.of(largest)), {}, largest.higher};
    const auto reversal = std::ranges::find_if(contrasts, [&](const Contrast& other) {
        return other.factor >= ordinaryDrift && wording.side(other.higher) == wording.side(largest.lower) &&
               wording.side(other.lower) == wording.side(largest.higher);
    });
    if (reversal != contrasts.end()) {
        answer.caveats.push_back("But " + wording.of(*reversal) + ".");
    }
    return answer;
}

void addDurabilityCaveat(const Result& result, const Contrast& contrast, Answer& answer) {
    const auto higher = durabilityOf(result.cells[contrast.higher]);
    const auto lower = durabilityOf(result.cells[contrast.lower]);
    if (higher && lower && higher != lower) {
        const Wording wording(result);
        answer.caveats.push_back(fmt::format("They differ in durability: after a power cut, {} {} and {} {}.",
                                             wording.side(contrast.higher), describe(*higher),
                                             wording.side(contrast.lower), describe(*lower)));
    }
}

// In live play the markers name each change, so a caption gives every setting as it was at the start.
bool belongsInCaption(const Result& result, const Key& key) {
    return result.mode == Mode::Live || std::ranges::all_of(result.cells, [&](const CellResult& each) {
               return each.cell.settings[key] == result.cells.front().cell.settings[key];
           });
}

std::string describeGroup(const Result& result, const std::string& group) {
    const Settings& settings = result.cells.front().cell.settings;
    std::string text = group + ":";
    const std::size_t bare = text.size();
    for (const Key& key : allKeys(std::span(&group, 1))) {
        if (!key.group.empty() && belongsInCaption(result, key)) {
            const Value& value = settings[key];
            text += text.size() == bare ? " " : ", ";
            text += key.setting->kind == Kind::Count ? formatCount(std::get<std::int64_t>(value), "thread")
                                                     : lowercase(chipText(*key.setting, value));
        }
    }
    return text.size() == bare ? "" : text;
}

std::string describeDatasets(const Result& result) {
    std::vector<std::string> datasets;
    for (const CellResult& cell : result.cells) {
        if (std::string text = describeDataset(cell.spec.dataset); std::ranges::count(datasets, text) == 0) {
            datasets.push_back(std::move(text));
        }
    }
    return listOf(datasets, "and");
}

std::string describeRounds(const Result& result) {
    if (result.mode == Mode::Live) {
        return "live play";
    }
    std::int64_t completed = 0;
    for (const CellResult& cell : result.cells) {
        completed = std::max(completed, std::ssize(cell.counted()));
    }
    const std::string planned = formatCount(result.experiment.rounds(), "round");
    const bool cutShort = result.status != Status::Running && completed > 0 && completed < result.experiment.rounds();
    return cutShort ? formatCount(completed) + " of " + planned : planned;
}

} // namespace

std::optional<Answer> answerOf(const Result& result) {
    std::vector<Contrast> contrasts;
    for (const Comparison& comparison : comparisonsOf(result)) {
        if (const auto contrast = contrastOf(result, comparison)) {
            contrasts.push_back(*contrast);
        }
    }
    if (!contrasts.empty()) {
        Answer answer = answerFrom(result, contrasts);
        addDurabilityCaveat(result, *std::ranges::max_element(contrasts, {}, &Contrast::factor), answer);
        return answer;
    }
    for (std::size_t cell = result.cells.size(); cell-- > 0;) {
        if (!result.cells[cell].counted().empty()) {
            return Answer{capitalised(Wording(result).ofOneCell(cell)), {}, cell};
        }
    }
    return std::nullopt;
}

std::string headlineOf(const Result& result) {
    const Experiment& experiment = result.experiment;
    if (result.mode == Mode::Live) {
        return experiment.title + ", played live";
    }
    return experiment.question.empty() ? experiment.title : experiment.question;
}

std::string_view activityOf(const Result& result, std::size_t group) {
    const auto writing = std::ranges::count_if(
        result.cells, [&](const CellResult& cell) { return cell.spec.workload.groups.at(group).operation.writes(); });
    if (writing == 0) {
        return "read";
    }
    return writing == std::ssize(result.cells) ? "write" : "operation";
}

std::string titleOf(const Result& result, const Metric& metric) {
    if (!metric.field) {
        return "Peak WAL";
    }
    const std::string_view activity = activityOf(result, result.groupIndex(metric.group));
    const auto& groups = result.experiment.groups;
    const auto alike = std::ranges::count(
        groups, activity, [&](const std::string& group) { return activityOf(result, result.groupIndex(group)); });
    const std::string title = fmt::format(fmt::runtime(metric.field->title), activity);
    return alike > 1 ? metric.group + ": " + title : capitalised(title);
}

std::string describeConditions(const Result& result) {
    const Environment& machine = result.environment;
    if (machine.cores == 0) {
        return joined({describeDatasets(result), describeRounds(result)});
    }
    return joined({describeDatasets(result), "SQLite " + machine.sqliteVersion, machine.filesystem,
                   formatCount(machine.cores, "core"), describeRounds(result)});
}

std::string describeSettings(const Result& result) {
    std::vector<std::string> parts{describeDatasets(result)};
    for (const std::string& group : result.experiment.groups) {
        parts.push_back(describeGroup(result, group));
    }
    const CellResult& first = result.cells.front();
    for (const auto& [key, value] : first.cell.settings) {
        const bool matters = key.setting->section == Section::Pragmas ||
                             (key.setting->section == Section::Run && key.setting->effect != Effect::Procedure);
        if (matters && value != Value() && belongsInCaption(result, key)) {
            parts.push_back(fmt::format("{}={}", key.setting->name, canonicalText(*key.setting, value)));
        }
    }
    const bool oneLength = first.spec.duration && belongsInCaption(result, Key::of(Section::Run, "duration"));
    parts.push_back(describeRounds(result) + (oneLength ? " of " + formatDuration(*first.spec.duration) : ""));
    return (result.mode == Mode::Live ? "At the start: " : "") + joined(parts);
}

std::string describeMachine(const Result& result) {
    const Environment& machine = result.environment;
    return joined({"SQLite " + machine.sqliteVersion, machine.cpu, formatCount(machine.cores, "core"),
                   machine.memoryBytes > 0 ? formatBytes(machine.memoryBytes) + " memory" : "", machine.filesystem,
                   machine.kernel, "Pragmascope " + machine.version});
}

} // namespace pragmascope
