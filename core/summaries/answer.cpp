#include "core/summaries/answer.h"

#include "core/result/durability.h"
#include "core/result/settling.h"
#include "core/summaries/answer_wording.h"
#include "core/summaries/captions.h"
#include "core/summaries/costs.h"
#include "core/summaries/doubts.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace pragmascope {
namespace {

constexpr auto nothingToActOn = "The setting that differs has nothing to act on here, or every group has its own.";

void addReversalCaveat(const AnswerWording& wording, const std::vector<Contrast>& contrasts, double leastFactor,
                       Answer& answer) {
    const Contrast& largest = contrasts.front();
    const auto reversal = std::ranges::find_if(contrasts, [&](const Contrast& other) {
        return other.factor >= leastFactor && wording.side(other.higher) == wording.side(largest.lower) &&
               wording.side(other.lower) == wording.side(largest.higher);
    });
    if (reversal != contrasts.end()) {
        answer.caveats.push_back("Elsewhere the order reversed: " + wording.of(*reversal) + ".");
    }
}

bool areTwins(const Result& result, const Contrast& contrast) {
    return contrast.higher != contrast.lower &&
           ranTheSameTrial(result.cells[contrast.higher], result.cells[contrast.lower]);
}

Answer answerWithoutVerdict(const Result& result, const std::vector<Contrast>& contrasts) {
    const Contrast& largest = contrasts.front();
    const AnswerWording wording(result);
    if (areTwins(result, largest)) {
        return {wording.sentence(fmt::format("{} and {} ran the same trial, so any gap between them is noise",
                                             wording.side(std::min(largest.higher, largest.lower)),
                                             wording.side(std::max(largest.higher, largest.lower)))),
                {nothingToActOn},
                largest.higher};
    }
    const bool little = largest.factor < ordinaryDrift && !wording.givesABound(largest);
    Answer answer{
        wording.sentence(little ? wording.ofLittleDifference(largest) : wording.of(largest)), {}, largest.higher};
    if (!little) {
        addReversalCaveat(wording, contrasts, ordinaryDrift, answer);
    } else if (largest.factor > 1) {
        answer.caveats.push_back("Identical runs often differ by up to " + formatShare(ordinaryDrift - 1) + ".");
    }
    return answer;
}

bool isSmall(const Contrast& contrast) {
    return isShownToBeSmall({.interval = contrast.interval});
}

// Returns a sentence on the comparisons whose gap is shown to be small, if there are any.
std::string describeSmallGaps(const RankedContrasts& ranked) {
    const auto small = std::ranges::count_if(ranked.all, isSmall);
    return small == 0 || ranked.all.size() == 1 ? ""
                                                : fmt::format(" In {} of the {} comparisons, any gap is under {}.",
                                                              small, ranked.all.size(), formatShare(worthKnowing - 1));
}

Answer answerWithWinner(const Result& result, const RankedContrasts& ranked) {
    const Contrast& largest = ranked.decisive.front();
    const AnswerWording wording(result);
    Answer answer{wording.sentence(wording.of(largest)), {}, largest.higher};
    answer.evidence = fmt::format("That is the verdict of {} rounds", largest.rounds);
    if (ranked.all.size() > 1) {
        answer.evidence += fmt::format(", allowing for {} comparisons", ranked.all.size());
    }
    answer.evidence += largest.interval ? "; its 95% interval is " + formatRatios(*largest.interval) + "." : ".";
    const auto figureOf = [&](std::size_t cell) {
        return result.valueOf(result.experiment.headlineMetric(), result.cells[cell]).value_or(0);
    };
    if (largest.interval && figureOf(largest.lower) > 0) {
        if (const double ofTheTable = figureOf(largest.higher) / figureOf(largest.lower);
            std::abs(std::log(ofTheTable / largest.factor)) > 0.05) {
            answer.evidence += " It is taken round by round; the table's figures give " + formatRatio(ofTheTable) + ".";
        }
    }
    answer.evidence += describeSmallGaps(ranked);
    addReversalCaveat(wording, ranked.decisive, 1, answer);
    return answer;
}

Answer answerWithoutWinner(const Result& result, const RankedContrasts& ranked) {
    const Contrast& largest = ranked.all.front();
    const AnswerWording wording(result);
    if (largest.peak == 0) {
        return {wording.sentence(wording.ofLittleDifference(largest)), {}, largest.higher};
    }
    const bool allAreSmall = std::ranges::all_of(ranked.all, isSmall);
    Answer answer{wording.sentence(wording.ofNoVerdict(largest)), {}, largest.higher};
    if (ranTheSameTrial(result.cells[largest.higher], result.cells[largest.lower])) {
        answer.caveats.push_back(std::string("They ran the same trial. ") + nothingToActOn);
    } else if (allAreSmall) {
        answer.sentence += ": any gap is under " + formatShare(worthKnowing - 1);
    } else if (ranked.differingAlone > 0) {
        answer.sentence =
            fmt::format("No winner yet: {} of {} comparisons showed a gap, but among so many that can be chance",
                        ranked.differingAlone, ranked.all.size());
    }
    if (largest.factor >= ordinaryDrift) {
        answer.evidence = fmt::format("After {} rounds the widest gap is still unconfirmed: {}.", largest.rounds,
                                      wording.of(largest));
    } else if (std::ranges::all_of(ranked.all, [](const Contrast& each) { return each.interval.has_value(); })) {
        const auto highOf = [](const Contrast& each) { return each.interval->high; };
        answer.evidence = fmt::format("After {} rounds a gap of up to {} could still have gone unseen.", largest.rounds,
                                      formatRatio(highOf(std::ranges::max(ranked.all, {}, highOf))));
    }
    if (!answer.evidence.empty() && !allAreSmall) {
        answer.evidence += describeSmallGaps(ranked);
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
        } else if (const auto reached = rateReachedBy(cell, group);
                   reached && (where.empty() || *reached < *spec.pace.rate / 2)) {
            answer.caveats.push_back(
                capitalised(fmt::format("{}the {} reached only {}/s.", where, spec.name, formatNumber(*reached))));
        }
    }
}

void addThinEvidenceCaveats(const Result& result, const Contrast& contrast, Answer& answer) {
    const Metric metric = result.experiment.headlineMetric();
    for (const std::size_t index : {contrast.higher, contrast.lower}) {
        const CellResult& cell = result.cells[index];
        const std::string side = AnswerWording(result).side(index);
        if (cell.reachedDiskLimit()) {
            answer.caveats.push_back(fmt::format("The disk limit cut {} short.", side));
        }
        if (!metric.field || metric.measure() == Measure::Count || std::isinf(contrast.factor) ||
            AnswerWording(result).givesABound(contrast)) {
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
    const AnswerWording wording(result);
    if (const auto gap = describeDurabilityGap(result.cells[contrast.higher], wording.side(contrast.higher),
                                               result.cells[contrast.lower], wording.side(contrast.lower))) {
        answer.caveats.push_back("They differ in durability: " + *gap + ".");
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

// Returns the clauses that the sentence must end with: the doubts about the figures that it gives. Those become
// caveats too, as do doubts about the same figure in other cells, and about other groups in the `named` cells.
std::vector<std::string> addDoubts(const Result& result, std::vector<std::size_t> named, Answer& answer) {
    const auto namedCount = std::ssize(named);
    for (std::size_t cell = 0; cell < result.cells.size(); ++cell) {
        addIfNew(named, cell);
    }
    std::vector<std::string> clauses;
    std::vector<std::pair<Doubt::Kind, bool>> told;
    for (std::ptrdiff_t place = 0; place < std::ssize(named); ++place) {
        const CellResult& cell = result.cells[named[place]];
        for (const Doubt& doubt : doubtsAbout(result, cell)) {
            const bool bearsOnIt = doubt.bearsOn(result.experiment.headlineMetric());
            const std::pair telling(doubt.kind, bearsOnIt);
            if ((!bearsOnIt && place >= namedCount) || std::ranges::count(told, telling) > 0) {
                continue;
            }
            told.push_back(telling);
            const std::string where = result.cells.size() > 1 ? " in the case " + cell.cell.label : "";
            if (bearsOnIt && place < namedCount) {
                clauses.push_back(doubt.clause);
            }
            answer.caveats.push_back(capitalised(doubt.clause) + where + ". " + doubt.measurement);
        }
    }
    return clauses;
}

void addObjections(const std::vector<std::string>& clauses, Answer& answer) {
    answer.sentence += clauses.empty() ? "" : ", but " + listOf(clauses, "and");
}

// `largest` is the pair that the answer is about. Caveats about it come first.
Answer withCaveats(const Result& result, const Contrast& largest, Answer answer) {
    const std::vector<std::string> others = std::exchange(answer.caveats, {});
    const Field* field = result.experiment.headlineMetric().field;
    const std::size_t ahead = field && field->moreIsBetter() ? largest.higher : largest.lower;
    const std::size_t behind = largest.higher + largest.lower - ahead;
    std::vector<std::string> objections = addDoubts(result, {largest.lower, largest.higher}, answer);
    // Where the figures are close, the change from the baseline is what has a cost to be weighed.
    const bool changeIsBehind = largest.factor < ordinaryDrift && result.cells[behind].cell.baseline == ahead;
    const auto [chosen, other] = changeIsBehind ? std::pair(behind, ahead) : std::pair(ahead, behind);
    if (const std::string cost = describeCost(result, chosen, other); !cost.empty() && !areTwins(result, largest)) {
        objections.insert(objections.begin(), AnswerWording(result).side(chosen) + " " + cost);
    }
    addObjections(objections, answer);
    // A cell can come out ahead only because work was not done.
    addStarvationCaveats(result, result.cells[ahead], "with " + AnswerWording(result).side(ahead) + ", ", answer);
    addProfileCaveats(result, answer);
    addThinEvidenceCaveats(result, largest, answer);
    addDurabilityCaveat(result, largest, answer);
    answer.caveats.insert(answer.caveats.end(), others.begin(), others.end());
    return answer;
}

std::optional<Answer> answerOfFinishedCells(const Result& result) {
    const RankedContrasts ranked = rankedContrastsOf(result);
    if (!ranked.decisive.empty()) {
        return withCaveats(result, ranked.decisive.front(), answerWithWinner(result, ranked));
    }
    if (!ranked.all.empty()) {
        return withCaveats(result, ranked.all.front(), answerWithoutWinner(result, ranked));
    }
    if (const std::vector<Contrast> contrasts = widestContrastsOf(result); !contrasts.empty()) {
        Answer answer = withCaveats(result, contrasts.front(), answerWithoutVerdict(result, contrasts));
        if (!areTwins(result, contrasts.front())) {
            answer.sentence += contrasts.front().rounds == 1 ? " (one round, no verdict)" : " (no verdict yet)";
        }
        return answer;
    }
    for (std::size_t cell = result.cells.size(); cell-- > 0;) {
        if (!result.cells[cell].counted().empty()) {
            const AnswerWording wording(result);
            Answer answer{wording.sentence(wording.ofOneCell(cell)), {}, cell};
            addObjections(addDoubts(result, {cell}, answer), answer);
            addStarvationCaveats(result, result.cells[cell], "", answer);
            return answer;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<std::string> Answer::remarks() const {
    std::vector<std::string> all = caveats;
    if (!evidence.empty()) {
        all.insert(all.begin(), evidence);
    }
    return all;
}

std::optional<Answer> answerOf(const Result& result) {
    std::optional<Answer> answer = result.mode == Mode::Live ? std::nullopt : answerOfFinishedCells(result);
    if (const std::int64_t finished = result.cellsWithFigures(); answer && finished < std::ssize(result.cells)) {
        answer->caveats.insert(answer->caveats.begin(),
                               fmt::format("Only {} of {} cells finished.", finished, result.cells.size()));
    }
    return answer;
}

} // namespace pragmascope
