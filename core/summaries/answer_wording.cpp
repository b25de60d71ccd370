#include "core/summaries/answer_wording.h"

#include "core/settings/value_text.h"
#include "core/summaries/captions.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

// "reads", "read p99".
std::string nounOf(const Result& result, const Metric& metric) {
    std::string noun =
        quantityOf(result, metric) + (metric.measure() == Measure::Bytes && !metric.field ? " size" : "");
    return noun.ends_with("/s") ? noun.erase(noun.size() - 2) : noun;
}

} // namespace

std::optional<double> rateReachedBy(const CellResult& cell, std::size_t group) {
    const std::optional<GroupFigures> figures = cell.figures(group);
    const std::optional<double> asked = cell.spec.workload.groups.at(group).pace.rate;
    // Random arrivals can be fewer by chance, with none left undone.
    const bool fellBehind = figures && asked && figures->opsPerSecond < 0.95 * *asked &&
                            figures->tally.backlog + figures->tally.errors() > 0;
    return fellBehind ? std::optional(figures->opsPerSecond) : std::nullopt;
}

AnswerWording::AnswerWording(const Result& result)
    : result_(result), metric_(result.experiment.headlineMetric()), noun_(nounOf(result, metric_)) {}

std::string AnswerWording::of(const Contrast& contrast) const {
    const std::string higher = side(contrast.higher);
    const std::string lower = side(contrast.lower);
    const std::string_view verb = metric_.measure() == Measure::PerSecond ? "served" : "had";
    if (std::isinf(contrast.factor)) {
        const CellResult& cell = result_.cells[contrast.lower];
        const bool none = result_.valueOf(metric_, cell) == 0.0;
        const bool always =
            std::ranges::all_of(roundsOf(result_, cell, metric_), [](double each) { return each == 0; });
        const char* nothing = always ? "none" : "none in most rounds";
        return fmt::format("{}{} {} {} and {} {} {}", context(contrast), higher, verb, amount(contrast.higher), lower,
                           verb, none ? nothing : amount(contrast.lower));
    }
    if (givesABound(contrast)) {
        return ofFewOperations(contrast);
    }
    return fmt::format("{}{} {} {} the {} of {}", context(contrast), higher, verb, formatRatio(contrast.factor), noun_,
                       lower);
}

bool AnswerWording::givesABound(const Contrast& contrast) const {
    return metric_.measure() == Measure::PerSecond && !std::isinf(contrast.factor) &&
           completedIn(contrast.lower) < enoughForARatio;
}

std::int64_t AnswerWording::completedIn(std::size_t cell) const {
    return result_.cells[cell].figures(result_.groupIndex(metric_.group), metric_.operation)->tally.successes;
}

// The bound takes each count at the end of its interval that narrows the gap.
std::string AnswerWording::ofFewOperations(const Contrast& contrast) const {
    const std::int64_t many = completedIn(contrast.higher);
    const std::int64_t few = completedIn(contrast.lower);
    const double least = contrast.factor * intervalOfCount(many).low / static_cast<double>(many) *
                         static_cast<double>(few) / intervalOfCount(few).high;
    if (least >= ordinaryDrift) {
        return fmt::format("{}{} served at least {} the {} of {}, which completed only {}", context(contrast),
                           side(contrast.higher), formatLeastRatio(least), noun_, side(contrast.lower),
                           formatCount(few));
    }
    return fmt::format("{}{} completed {} and {} completed {}, which is too few for a ratio", context(contrast),
                       side(contrast.higher),
                       formatCount(many, activityOf(result_, result_.groupIndex(metric_.group), metric_.operation)),
                       side(contrast.lower), formatCount(few));
}

std::string AnswerWording::ofLittleDifference(const Contrast& largest) const {
    const bool whole = isWhole();
    if (whole && largest.peak == 0) {
        return fmt::format("{}no cell had any {}", whose(), noun_);
    }
    if (largest.factor == 1) {
        return fmt::format("{}{} and {} had the same {}", whole ? whose() : context(largest), side(largest.lower),
                           side(largest.higher), noun_);
    }
    return fmt::format("{}the {} of {} and {} differed by {}{}", whole ? whose() : context(largest), noun_,
                       side(largest.higher), side(largest.lower), whole && largest.factor >= 1.005 ? "at most " : "",
                       formatShare(largest.factor - 1));
}

std::string AnswerWording::ofNoVerdict(const Contrast& largest) const {
    const std::size_t baseline = result_.cells[largest.higher].cell.baseline.value_or(largest.higher);
    const std::size_t other = baseline == largest.higher ? largest.lower : largest.higher;
    const bool several = isWhole() && result_.experiment.comparedAxis()->values.size() > 2;
    return fmt::format("{}no detectable difference in {} between {} and {}", isWhole() ? whose() : context(largest),
                       noun_, side(baseline), several ? "the others" : side(other));
}

std::string AnswerWording::sentence(const std::string& words) const {
    for (const Axis& axis : result_.experiment.axes) {
        const auto beginsIt = [&](const Value& value) { return words.starts_with(label(axis.key, value)); };
        if (holdsText(axis.key.setting->kind) && std::ranges::any_of(axis.values, beginsIt)) {
            return words;
        }
    }
    return capitalised(words);
}

std::string AnswerWording::ofOneCell(std::size_t cell) const {
    const bool labelled = result_.cells.size() > 1 || !result_.experiment.axes.empty();
    return (labelled ? result_.cells[cell].cell.label + ": " : "") + whose() + amount(cell);
}

std::string AnswerWording::side(std::size_t cell) const {
    const Key& key = result_.experiment.comparedAxis()->key;
    const bool isPace = key.setting->kind == Kind::Rate && key.group != groupDefaults;
    const auto reached = isPace ? rateReachedBy(result_.cells[cell], result_.groupIndex(key.group)) : std::nullopt;
    return label(key, result_.cells[cell].cell.settings[key]) +
           (reached ? " (reached " + formatNumber(*reached) + "/s)" : "");
}

// The sentence is about the headline's group already.
std::string AnswerWording::label(const Key& key, const Value& value) const {
    return labelText(key, value, key.setting->kind == Kind::Rate || key.group != metric_.group);
}

std::string AnswerWording::amount(std::size_t cell) const {
    const std::optional<double> value = result_.valueOf(metric_, result_.cells[cell]);
    if (metric_.field && !result_.cells[cell].canHave(*metric_.field)) {
        return fmt::format("only SQLite has {}, so compare by another figure", metric_.field->name);
    }
    if (!value) {
        return "nothing was measured for " + metric_.text();
    }
    const std::string figure = formatMeasure(metric_.measure(), value);
    if (metric_.measure() == Measure::PerSecond) {
        return fmt::format("{} {} a second", figure, noun_);
    }
    return metric_.measure() == Measure::Count ? figure + " " + noun_ : fmt::format("a {} of {}", noun_, figure);
}

std::string AnswerWording::whose() const {
    const std::string group = needsItsGroup(result_, metric_) ? "the " + metric_.group : "";
    const std::string subject = metric_.operation + (metric_.operation.empty() || group.empty() ? "" : " by ") + group;
    return subject.empty() ? "" : "for " + subject + ", ";
}

// Returns "576/s with WAL and 108/s with DELETE", for the sides that fell behind the group's pace.
std::string AnswerWording::ratesReached(const Contrast& contrast, const std::string& group) const {
    std::vector<std::string> parts;
    for (const std::size_t cell : {contrast.higher, contrast.lower}) {
        if (const auto reached = rateReachedBy(result_.cells[cell], result_.groupIndex(group))) {
            parts.push_back(fmt::format("{}/s with {}", formatNumber(*reached), side(cell)));
        }
    }
    return listOf(parts, "and");
}

std::string AnswerWording::context(const Contrast& contrast) const {
    std::string variant;
    std::vector<std::string> parts;
    for (const auto& [key, value] : result_.cells[contrast.higher].cell.varied) {
        if (key == result_.experiment.comparedAxis()->key) {
            continue;
        }
        if (key == Key::variant()) {
            variant = labelText(key, value) + ": ";
            continue;
        }
        const bool isPace = key.setting->kind == Kind::Rate && value != Value(0.0) && key.group != groupDefaults;
        if (!isPace) {
            parts.push_back(label(key, value));
        } else if (const std::string reached = ratesReached(contrast, key.group); reached.empty()) {
            parts.push_back(fmt::format("the {} at {}", key.group, labelText(key, value, false)));
        } else {
            parts.push_back(
                fmt::format("the {} set to {} (it reached {})", key.group, labelText(key, value, false), reached));
        }
    }
    return variant + whose() +
           (parts.empty() ? "" : (parts.front().starts_with("for ") ? "" : "with ") + listOf(parts, "and") + ", ");
}

// A run cut short may have missed the very cells that differ, so it speaks only of the pair that it has.
bool AnswerWording::isWhole() const {
    return result_.cellsWithFigures() == std::ssize(result_.cells);
}

} // namespace pragmascope
