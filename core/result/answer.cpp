#include "core/result/answer.h"

#include "core/experiment/spelling.h"
#include "core/experiment/value_text.h"
#include "core/result/captions.h"
#include "core/result/comparison.h"
#include "core/result/contrast.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pragmascope {
namespace {

// "reads", "read p99".
std::string nounOf(const Result& result, const Metric& metric) {
    std::string noun = quantityOf(result, metric) + (metric.field ? "" : " size");
    return noun.ends_with("/s") ? noun.erase(noun.size() - 2) : noun;
}

std::int64_t cellsWithFigures(const Result& result) {
    return std::ranges::count_if(result.cells, [](const CellResult& cell) { return !cell.counted().empty(); });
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
            const bool none = result_.valueOf(metric_, result_.cells[contrast.lower]) == 0.0;
            return fmt::format("{}{} {} {} and {} {} {}", context(contrast.higher), higher, verb,
                               amount(contrast.higher), lower, verb, none ? "none" : amount(contrast.lower));
        }
        // Two digits: a third would claim more than a rerun keeps.
        const double step = std::pow(10, std::floor(std::log10(contrast.factor)) - 1);
        return fmt::format("{}{} {} {}× the {} of {}", context(contrast.higher), higher, verb,
                           formatNumber(std::round(contrast.factor / step) * step), noun_, lower);
    }

    std::string ofLittleDifference(const Contrast& largest) const {
        // A run cut short may have missed the very cells that differ, so it speaks only of the pair that it has.
        const bool whole = cellsWithFigures(result_) == std::ssize(result_.cells);
        if (whole && largest.peak == 0) {
            return fmt::format("{}no cell had any {}", whose(), noun_);
        }
        if (largest.factor == 1) {
            return fmt::format("{}{} and {} had the same {}", whole ? whose() : context(largest.higher),
                               side(largest.lower), side(largest.higher), noun_);
        }
        return fmt::format("{}the {} of {} and {} differed by {}{}", whole ? whose() : context(largest.higher), noun_,
                           side(largest.higher), side(largest.lower),
                           whole && largest.factor >= 1.005 ? "at most " : "", formatShare(largest.factor - 1));
    }

    /// With a capital, unless it begins with a name of the user's, in which letter case may matter.
    std::string sentence(const std::string& words) const {
        for (const Axis& axis : result_.experiment.axes) {
            const auto beginsIt = [&](const Value& value) { return words.starts_with(label(axis.key, value)); };
            if (holdsText(axis.key.setting->kind) && std::ranges::any_of(axis.values, beginsIt)) {
                return words;
            }
        }
        return capitalised(words);
    }

    std::string ofOneCell(std::size_t cell) const {
        const bool labelled = result_.cells.size() > 1 || !result_.experiment.axes.empty();
        return (labelled ? result_.cells[cell].cell.label + ": " : "") + whose() + amount(cell);
    }

    std::string side(std::size_t cell) const {
        const Key& key = result_.experiment.comparedAxis()->key;
        return label(key, result_.cells[cell].cell.settings[key]);
    }

private:
    // The sentence is about the headline's group already.
    std::string label(const Key& key, const Value& value) const {
        return labelText(key, value, key.setting->kind == Kind::Rate || key.group != metric_.group);
    }
    std::string amount(std::size_t cell) const {
        const std::optional<double> value = result_.valueOf(metric_, result_.cells[cell]);
        if (!value) {
            return "nothing was measured for " + metric_.text();
        }
        const std::string figure = formatMeasure(metric_.measure(), value);
        if (metric_.measure() == Measure::PerSecond) {
            return fmt::format("{} {} a second", figure, noun_);
        }
        return metric_.measure() == Measure::Count ? figure + " " + noun_ : fmt::format("a {} of {}", noun_, figure);
    }

    std::string whose() const {
        const std::string group = needsItsGroup(result_, metric_) ? "the " + metric_.group : "";
        const std::string subject =
            metric_.operation + (metric_.operation.empty() || group.empty() ? "" : " by ") + group;
        return subject.empty() ? "" : "for " + subject + ", ";
    }

    std::string context(std::size_t cell) const {
        std::string variant;
        std::vector<std::string> parts;
        for (const auto& [key, value] : result_.cells[cell].cell.varied) {
            if (key == result_.experiment.comparedAxis()->key) {
                continue;
            }
            if (key == Key::variant()) {
                variant = labelText(key, value) + ": ";
                continue;
            }
            const bool isPace = key.setting->kind == Kind::Rate && value != Value(0.0) && key.group != groupDefaults;
            parts.push_back(isPace ? fmt::format("the {} at {}", key.group, labelText(key, value, false))
                                   : label(key, value));
        }
        return variant + whose() + (parts.empty() ? "" : "with " + listOf(parts, "and") + ", ");
    }

    const Result& result_;
    Metric metric_;
    std::string noun_;
};

Answer answerFrom(const Result& result, const std::vector<Contrast>& contrasts) {
    const Contrast& largest = contrasts.front();
    const Wording wording(result);
    if (largest.higher != largest.lower && ranTheSameTrial(result.cells[largest.higher], result.cells[largest.lower])) {
        return {wording.sentence(fmt::format("{} and {} ran the same trial, so any gap between them is noise",
                                             wording.side(std::min(largest.higher, largest.lower)),
                                             wording.side(std::max(largest.higher, largest.lower)))),
                {"The setting that differs has nothing to act on here, or every group has its own."},
                largest.higher};
    }
    if (largest.factor < ordinaryDrift) {
        Answer answer{wording.sentence(wording.ofLittleDifference(largest)), {}, largest.higher};
        if (result.experiment.rounds() == 1 && largest.factor > 1) {
            answer.caveats.emplace_back("One round cannot tell a gap of that size from noise.");
        }
        return answer;
    }
    Answer answer{wording.sentence(wording.of(largest)), {}, largest.higher};
    const auto reversal = std::ranges::find_if(contrasts, [&](const Contrast& other) {
        return other.factor >= ordinaryDrift && wording.side(other.higher) == wording.side(largest.lower) &&
               wording.side(other.lower) == wording.side(largest.higher);
    });
    if (reversal != contrasts.end()) {
        answer.caveats.push_back("Elsewhere the order reversed: " + wording.of(*reversal) + ".");
    }
    return answer;
}

// `where` is empty, or such as "with WAL, ".
void addStarvationCaveats(const Result& result, const CellResult& cell, const std::string& where, Answer& answer) {
    for (std::size_t group = 0; group < cell.spec.workload.groups.size(); ++group) {
        const GroupSpec& spec = cell.spec.workload.groups[group];
        const GroupFigures figures = *cell.figures(group);
        const auto failed = static_cast<double>(figures.tally.errors());
        const auto ended = failed + static_cast<double>(figures.tally.successes);
        if (failed > 0.05 * ended) {
            answer.caveats.push_back(capitalised(
                fmt::format("{}{} of the {}s failed.", where, formatShare(failed / ended), activityOf(result, group))));
        } else if (spec.pace.rate && figures.opsPerSecond < *spec.pace.rate / 2) {
            answer.caveats.push_back(capitalised(
                fmt::format("{}the {} reached only {}/s.", where, spec.name, formatNumber(figures.opsPerSecond))));
        }
    }
}

void addThinEvidenceCaveats(const Result& result, const Contrast& contrast, Answer& answer) {
    constexpr std::int64_t enoughForARatio = 20;
    const Metric metric = result.experiment.headlineMetric();
    for (const std::size_t index : {contrast.higher, contrast.lower}) {
        const CellResult& cell = result.cells[index];
        const std::string side = Wording(result).side(index);
        if (cell.reachedDiskLimit()) {
            answer.caveats.push_back(fmt::format("The disk limit cut {} short.", side));
        }
        if (!metric.field || metric.measure() == Measure::Count || std::isinf(contrast.factor)) {
            continue;
        }
        const std::size_t group = result.groupIndex(metric.group);
        if (const std::int64_t done = cell.figures(group, metric.operation)->tally.successes; done < enoughForARatio) {
            answer.caveats.push_back(fmt::format("The ratio is rough: {} completed only {}.", side,
                                                 formatCount(done, activityOf(result, group, metric.operation))));
        }
    }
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

void addProfileCaveats(const Result& result, Answer& answer) {
    for (const Variant& variant : result.experiment.variants) {
        Settings beneath = result.experiment.settings;
        beneath.eraseIf([&](const Key& key) {
            return variant.set.has(key) || std::ranges::count(result.experiment.axes, key, &Axis::key) > 0;
        });
        if (const std::string dropped = variant.profile ? variant.profile->loadDroppedFrom(beneath) : "";
            !dropped.empty()) {
            answer.caveats.push_back(fmt::format("A profile replaces [group_defaults], so {} ran without its {}. Set "
                                                 "the load in the groups themselves.",
                                                 variant.name, dropped));
            return;
        }
    }
}

std::optional<Answer> answerOfFinishedCells(const Result& result) {
    const std::vector<Contrast> contrasts = widestContrastsOf(result);
    if (!contrasts.empty()) {
        Answer answer = answerFrom(result, contrasts);
        const Contrast& largest = contrasts.front();
        // Those about the headline's own pair come first.
        const std::vector<std::string> others = std::exchange(answer.caveats, {});
        // A cell can come out ahead only because work was not done.
        const Field* field = result.experiment.headlineMetric().field;
        const std::size_t ahead = field && field->moreIsBetter() ? largest.higher : largest.lower;
        addStarvationCaveats(result, result.cells[ahead], "with " + Wording(result).side(ahead) + ", ", answer);
        addProfileCaveats(result, answer);
        addThinEvidenceCaveats(result, largest, answer);
        addDurabilityCaveat(result, largest, answer);
        answer.caveats.insert(answer.caveats.end(), others.begin(), others.end());
        return answer;
    }
    for (std::size_t cell = result.cells.size(); cell-- > 0;) {
        if (!result.cells[cell].counted().empty()) {
            const Wording wording(result);
            Answer answer{wording.sentence(wording.ofOneCell(cell)), {}, cell};
            addStarvationCaveats(result, result.cells[cell], "", answer);
            return answer;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Answer> answerOf(const Result& result) {
    std::optional<Answer> answer = result.mode == Mode::Live ? std::nullopt : answerOfFinishedCells(result);
    if (const std::int64_t finished = cellsWithFigures(result); answer && finished < std::ssize(result.cells)) {
        answer->caveats.insert(answer->caveats.begin(),
                               fmt::format("Only {} of {} cells finished.", finished, result.cells.size()));
    }
    return answer;
}

} // namespace pragmascope
