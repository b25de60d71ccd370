#include "core/result/answer.h"

#include "core/experiment/spelling.h"
#include "core/experiment/value_text.h"
#include "core/result/captions.h"
#include "core/result/comparison.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace pragmascope {
namespace {

// Identical runs differ by about this much on a shared machine.
constexpr double ordinaryDrift = 1.2;

// "reads", "read p99".
std::string nounOf(const Result& result, const Metric& metric) {
    std::string noun = (metric.operation.empty() ? "" : metric.operation + " ") + quantityOf(result, metric) +
                       (metric.field ? "" : " size");
    return noun.ends_with("/s") ? noun.erase(noun.size() - 2) : noun;
}

/// A comparison turned so that the larger figure comes first.
struct Contrast {
    std::size_t higher;
    std::size_t lower;
    double factor;   ///< At least 1. Infinite where a zero leaves the ratio undefined.
    double peak = 0; ///< The larger figure, which orders equal factors.
};

// `comparison` has the lower median as its baseline, though round by round it can come out the other way.
Contrast contrastOf(const Comparison& comparison, bool equal) {
    const double ratio = comparison.ratio.value_or(equal ? 1 : HUGE_VAL);
    return ratio >= 1 ? Contrast{comparison.cell, comparison.baseline, ratio}
                      : Contrast{comparison.baseline, comparison.cell, 1 / ratio};
}

/// A cell's figure, and its index.
using Reading = std::pair<double, std::size_t>;

// Infinite against a zero.
double factorBetween(double one, double other) {
    return one == other ? 1 : std::max(one, other) / std::min(one, other);
}

// The first of a run is what the others are to be compared with. It is set against the one furthest from it, or an
// earlier one that is as far but for noise. Where none is clearly apart from it, the highest meets the lowest.
std::pair<Reading, Reading> tellingPairOf(const std::vector<Reading>& readings) {
    const Reading first = readings.front();
    const auto distance = [&](const Reading& each) {
        return std::pair(factorBetween(each.first, first.first), each.first);
    };
    const Reading furthest = std::ranges::max(readings, {}, distance);
    if (distance(furthest).first < ordinaryDrift) {
        return {std::ranges::min(readings), std::ranges::max(readings)};
    }
    const Reading other = *std::ranges::find_if(readings, [&](const Reading& each) {
        return factorBetween(each.first, furthest.first) < ordinaryDrift && distance(each).first >= ordinaryDrift;
    });
    return std::minmax(first, other);
}

// One for each run of cells that differ only along the compared axis. The widest comes first.
std::vector<Contrast> widestContrastsOf(const Result& result) {
    const Metric metric = result.experiment.headlineMetric();
    std::map<std::size_t, std::vector<Reading>> readingsByBaseline;
    for (std::size_t cell = 0; cell < result.cells.size(); ++cell) {
        if (const auto value = result.valueOf(metric, result.cells[cell])) {
            readingsByBaseline[result.cells[cell].cell.baseline.value_or(cell)].emplace_back(*value, cell);
        }
    }
    std::vector<Contrast> contrasts;
    for (const auto& [baseline, readings] : readingsByBaseline) {
        const auto [lower, higher] = tellingPairOf(readings);
        const Comparison comparison = compare(result, lower.second, higher.second);
        if (readings.size() > 1 && comparison.rounds > 0) {
            contrasts.emplace_back(contrastOf(comparison, higher.first == lower.first)).peak = higher.first;
        }
    }
    std::ranges::stable_sort(contrasts, std::greater(),
                             [](const Contrast& each) { return std::pair(each.factor, each.peak); });
    return contrasts;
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
        return fmt::format("{}the {} of {} and {} differed by {}{}", whole ? whose() : context(largest.higher), noun_,
                           side(largest.higher), side(largest.lower), whole ? "at most " : "",
                           formatShare(largest.factor - 1));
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
        const std::string figure = formatMeasure(metric_.measure(), result_.valueOf(metric_, result_.cells[cell]));
        if (metric_.measure() == Measure::PerSecond) {
            return fmt::format("{} {} a second", figure, noun_);
        }
        return metric_.measure() == Measure::Count ? figure + " " + noun_ : fmt::format("a {} of {}", noun_, figure);
    }

    std::string whose() const { return needsItsGroup(result_, metric_) ? "for the " + metric_.group + ", " : ""; }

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
    if (largest.factor < ordinaryDrift) {
        Answer answer{capitalised(wording.ofLittleDifference(largest)), {}, largest.higher};
        if (result.experiment.rounds() == 1 && largest.factor > 1) {
            answer.caveats.emplace_back("One round cannot tell a gap of that size from noise.");
        }
        return answer;
    }
    Answer answer{capitalised(wording.of(largest)), {}, largest.higher};
    const auto reversal = std::ranges::find_if(contrasts, [&](const Contrast& other) {
        return other.factor >= ordinaryDrift && wording.side(other.higher) == wording.side(largest.lower) &&
               wording.side(other.lower) == wording.side(largest.higher);
    });
    if (reversal != contrasts.end()) {
        answer.caveats.push_back("Elsewhere the order reversed: " + wording.of(*reversal) + ".");
    }
    return answer;
}

// A cell can come out ahead, with more throughput or less of anything else, only because work was not done.
void addStarvationCaveats(const Result& result, const Contrast& contrast, Answer& answer) {
    const Field* field = result.experiment.headlineMetric().field;
    const std::size_t ahead = field && field->moreIsBetter() ? contrast.higher : contrast.lower;
    const CellResult& cell = result.cells[ahead];
    const std::string side = Wording(result).side(ahead);
    for (std::size_t group = 0; group < cell.spec.workload.groups.size(); ++group) {
        const GroupSpec& spec = cell.spec.workload.groups[group];
        const GroupFigures figures = *cell.figures(group);
        const auto failed = static_cast<double>(figures.tally.errors());
        const auto ended = failed + static_cast<double>(figures.tally.successes);
        if (failed > 0.05 * ended) {
            answer.caveats.push_back(fmt::format("With {}, {} of the {}s failed.", side, formatShare(failed / ended),
                                                 activityOf(result, group)));
        } else if (spec.pace.rate && figures.opsPerSecond < *spec.pace.rate / 2) {
            answer.caveats.push_back(
                fmt::format("With {}, the {} reached only {}/s.", side, spec.name, formatNumber(figures.opsPerSecond)));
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

std::optional<Answer> answerOfFinishedCells(const Result& result) {
    const std::vector<Contrast> contrasts = widestContrastsOf(result);
    if (!contrasts.empty()) {
        Answer answer = answerFrom(result, contrasts);
        const Contrast& largest = contrasts.front();
        // Those about the headline's own pair come first.
        const std::vector<std::string> others = std::exchange(answer.caveats, {});
        addStarvationCaveats(result, largest, answer);
        addThinEvidenceCaveats(result, largest, answer);
        addDurabilityCaveat(result, largest, answer);
        answer.caveats.insert(answer.caveats.end(), others.begin(), others.end());
        return answer;
    }
    for (std::size_t cell = result.cells.size(); cell-- > 0;) {
        if (!result.cells[cell].counted().empty()) {
            return Answer{capitalised(Wording(result).ofOneCell(cell)), {}, cell};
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
