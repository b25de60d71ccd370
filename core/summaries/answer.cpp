#include "core/summaries/answer.h"

#include "core/result/settling.h"
#include "core/summaries/answer_caveats.h"
#include "core/summaries/answer_wording.h"
#include "core/summaries/captions.h"
#include "core/summaries/single_run.h"
#include "core/summaries/watch_summaries.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

constexpr auto nothingToActOn = "The setting that differs has no effect on this workload, or every group has its own.";

bool areTwins(const Result& result, const Contrast& contrast) {
    return contrast.higher != contrast.lower &&
           ranTheSameTrial(result.cells[contrast.higher], result.cells[contrast.lower]);
}

bool isSmall(const Contrast& contrast) {
    return isShownToBeSmall({.interval = contrast.interval});
}

// Lists the contrasts of the same two values as `leading`, under the other settings.
std::vector<Contrast> counterpartsOf(const Result& result, const Contrast& leading, std::vector<Contrast> others) {
    const auto seriesOf = [&](std::size_t cell) { return result.cells[cell].cell.series; };
    std::erase_if(others, [&](const Contrast& each) {
        return each.higher == leading.higher || each.peak == 0 || areTwins(result, each) ||
               std::minmax({seriesOf(each.higher), seriesOf(each.lower)}) !=
                   std::minmax({seriesOf(leading.higher), seriesOf(leading.lower)});
    });
    std::ranges::sort(others, {}, [](const Contrast& each) { return std::min(each.higher, each.lower); });
    return others;
}

bool areOpposed(const Result& result, const Contrast& one, const Contrast& other) {
    return result.cells[one.higher].cell.series == result.cells[other.lower].cell.series;
}

// A gap that points the other way in most other cases would mislead as a headline by itself.
std::string headlineAbout(const Result& result, const Contrast& leading, const std::vector<Contrast>& all) {
    const AnswerWording wording(result);
    std::string sentence = wording.sentence(wording.context(leading) + wording.claim(leading));
    std::vector<Contrast> others = counterpartsOf(result, leading, all);
    const std::size_t agreeing =
        std::erase_if(others, [&](const Contrast& each) { return !areOpposed(result, each, leading); });
    if (others.size() <= agreeing) {
        return sentence;
    }
    if (others.size() > 2) {
        return sentence + (agreeing == 0 ? ", though not in the other cases" : ", though not in most other cases");
    }
    const std::string where =
        others.size() == 1 ? wording.context(others[0]) : wording.contextOfBoth(others[0], others[1]);
    return sentence + ", though not " + where.substr(0, where.rfind(','));
}

// Says how the same two values compared under the other settings: in each of a few, or else where they differed most
// from `leading`. `isClear` says whether a gap may be stated.
std::string describeElsewhere(const Result& result, const Contrast& leading, const std::vector<Contrast>& all,
                              const std::function<bool(const Contrast&)>& isClear) {
    const AnswerWording wording(result);
    const auto isReversed = [&](const Contrast& each) { return areOpposed(result, each, leading); };
    std::vector<Contrast> others = counterpartsOf(result, leading, all);
    if (others.size() > 2) {
        others = {std::ranges::min(others, {}, [&](const Contrast& each) {
            return isReversed(each) && isClear(each) ? -each.factor : each.factor;
        })};
    }
    const auto isASmallGap = [&](const Contrast& each) { return !isClear(each) && (!each.interval || isSmall(each)); };
    if (others.size() == 2 && std::ranges::all_of(others, isASmallGap) &&
        isReversed(others[0]) == isReversed(others[1])) {
        return capitalised(wording.contextOfBoth(others[0], others[1])) +
               wording.ofASmallGap(std::ranges::max(others, {}, &Contrast::factor), true) + ".";
    }
    return joined(others, " ", [&](const Contrast& each) {
        std::string words = wording.context(each);
        if (!isClear(each)) {
            words += isASmallGap(each) ? wording.ofASmallGap(each) : "no gap was confirmed";
        } else if (isReversed(each)) {
            words += "the order reversed: " + wording.claim(each);
        } else {
            words += std::isinf(each.factor) || wording.givesABound(each) ? wording.claim(each)
                                                                          : "the gap was " + formatRatio(each.factor);
        }
        return capitalised(words) + ".";
    });
}

std::string sentences(std::initializer_list<std::string> parts) {
    return joined(parts, " ");
}

Answer answerOfTwins(const Result& result, const Contrast& twins) {
    const AnswerWording wording(result);
    return {.sentence = capitalised(fmt::format("{} changed nothing that ran, so any gap between the cases is noise",
                                                wording.comparedSetting())),
            .cell = twins.higher,
            .details = nothingToActOn};
}

Answer answerWithoutVerdict(const Result& result, std::vector<Contrast> contrasts) {
    const Contrast leading = contrasts.front();
    if (areTwins(result, leading)) {
        return answerOfTwins(result, leading);
    }
    std::erase_if(contrasts, [&](const Contrast& each) { return areTwins(result, each); });
    const AnswerWording wording(result);
    const auto isClear = [&](const Contrast& each) {
        return each.factor >= ordinaryDrift || wording.givesABound(each);
    };
    Answer answer{.cell = leading.higher,
                  .badge = leading.rounds == 1 ? "One round" : formatCount(leading.rounds, "round") + ", no verdict",
                  .evidence =
                      fmt::format("A verdict takes at least {} rounds, because identical runs can differ by {}.",
                                  leastRoundsForAVerdict, formatShare(ordinaryDrift - 1))};
    const Contrast widest = std::ranges::max(contrasts, {}, &Contrast::factor);
    if (widest.peak == 0) {
        return {.sentence = capitalised(wording.ofNothing(widest)), .cell = widest.higher};
    }
    if (!isClear(widest)) {
        answer.cell = widest.higher;
        answer.sentence =
            wording.sentence(wording.ofLittleDifference(widest, wording.isWhole() && contrasts.size() > 1));
        answer.details = wording.figuresOf(widest, contrasts.size() > 1);
    } else if (isClear(leading)) {
        answer.sentence = headlineAbout(result, leading, contrasts);
        answer.details =
            sentences({wording.figuresOf(leading), describeElsewhere(result, leading, contrasts, isClear)});
    } else {
        answer.sentence = wording.sentence(wording.ofLittleDifference(leading, false));
        answer.details =
            sentences({wording.figuresOf(leading), capitalised(wording.context(widest) + wording.claim(widest)) +
                                                       ", but those rates were too erratic to rely on."});
    }
    return answer;
}

std::string describeSmallGaps(const RankedContrasts& ranked) {
    const auto small = std::ranges::count_if(ranked.all, isSmall);
    return small == 0 || ranked.all.size() == 1 ? ""
                                                : fmt::format("In {} of the {} comparisons, any gap is under {}.",
                                                              small, ranked.all.size(), formatShare(worthKnowing - 1));
}

std::string describeVerdict(const Result& result, const Contrast& largest, std::size_t comparisons) {
    std::string text = fmt::format("{} rounds confirmed the gap", largest.rounds);
    if (comparisons > 1) {
        text += fmt::format(", allowing for the {} comparisons that were made", comparisons);
    }
    if (!largest.interval) {
        return text + ".";
    }
    text += ". The ratio is " + formatRatios(*largest.interval) + " with 95% confidence.";
    const auto figureOf = [&](std::size_t cell) {
        return result.valueOf(result.experiment.headlineMetric(), result.cells[cell]).value_or(0);
    };
    if (const double ofTheTable = figureOf(largest.higher) / figureOf(largest.lower);
        std::isfinite(ofTheTable) && std::abs(std::log(ofTheTable / largest.factor)) > 0.05) {
        text +=
            " That ratio is taken round by round. Dividing the table's figures gives " + formatRatio(ofTheTable) + ".";
    }
    return text;
}

Answer answerWithWinner(const Result& result, const RankedContrasts& ranked) {
    const Contrast& largest = ranked.decisive.front();
    const AnswerWording wording(result);
    const auto isDecisive = [&](const Contrast& each) {
        return std::ranges::any_of(ranked.decisive, [&](const Contrast& decisive) {
            return decisive.higher == each.higher && decisive.lower == each.lower;
        });
    };
    return {.sentence = headlineAbout(result, largest, ranked.all),
            .cell = largest.higher,
            .details =
                sentences({wording.figuresOf(largest), describeElsewhere(result, largest, ranked.all, isDecisive)}),
            .badge = "Confirmed in " + formatCount(largest.rounds, "round"),
            .hasVerdict = true,
            .evidence = sentences({describeVerdict(result, largest, ranked.all.size()), describeSmallGaps(ranked)})};
}

Answer answerWithoutWinner(const Result& result, const RankedContrasts& ranked) {
    const Contrast& largest = ranked.all.front();
    const AnswerWording wording(result);
    if (largest.peak == 0) {
        return {.sentence = capitalised(wording.ofNothing(largest)), .cell = largest.higher};
    }
    if (std::ranges::all_of(ranked.all, [&](const Contrast& each) { return areTwins(result, each); })) {
        return answerOfTwins(result, largest);
    }
    const bool allAreSmall = std::ranges::all_of(ranked.all, isSmall);
    Answer answer{.sentence = capitalised(wording.ofNoDetectableDifference(largest)),
                  .cell = largest.higher,
                  .details = wording.figuresOf(largest, ranked.all.size() > 1),
                  .badge = formatCount(largest.rounds, "round") + (allAreSmall ? "" : ", unsettled"),
                  .hasVerdict = allAreSmall};
    if (allAreSmall) {
        answer.sentence += ": any gap is under " + formatShare(worthKnowing - 1);
    } else if (ranked.differingAlone > 0) {
        answer.sentence =
            fmt::format("No winner yet: {} of {} comparisons showed a gap, which among so many can be chance",
                        ranked.differingAlone, ranked.all.size());
    }
    if (largest.factor >= ordinaryDrift) {
        answer.evidence = fmt::format("After {} rounds the widest gap is still unconfirmed: {}{}.", largest.rounds,
                                      wording.context(largest), wording.claim(largest));
    } else if (std::ranges::all_of(ranked.all, [](const Contrast& each) { return each.interval.has_value(); })) {
        const auto highOf = [](const Contrast& each) { return each.interval->high; };
        answer.evidence = fmt::format("After {} rounds a gap of up to {} could still have gone unseen.", largest.rounds,
                                      formatRatio(highOf(std::ranges::max(ranked.all, {}, highOf))));
    }
    answer.evidence = sentences({answer.evidence, allAreSmall ? "" : describeSmallGaps(ranked)});
    return answer;
}

// No two cells can be compared: there is only one, nothing is compared, or the others lack the figure.
std::optional<Answer> answerWithoutComparison(const Result& result) {
    const Metric metric = result.experiment.headlineMetric();
    std::vector<std::size_t> measured;
    std::vector<std::size_t> withTheFigure;
    for (std::size_t cell = 0; cell < result.cells.size(); ++cell) {
        if (!result.cells[cell].counted().empty()) {
            measured.push_back(cell);
        }
        if (result.valueOf(metric, result.cells[cell])) {
            withTheFigure.push_back(cell);
        }
    }
    if (measured.empty()) {
        return std::nullopt;
    }
    const AnswerWording wording(result);
    Answer answer{.cell = withTheFigure.empty() ? measured.front() : withTheFigure.front()};
    if (withTheFigure.size() > 1) {
        const auto [lowest, highest] = std::ranges::minmax(
            withTheFigure, {}, [&](std::size_t cell) { return result.valueOf(metric, result.cells[cell]); });
        answer = {.sentence = capitalised(wording.ofRange(lowest, highest)), .cell = highest};
    } else {
        answer.sentence = capitalised(wording.ofOneCell(answer.cell));
    }
    addCaveatsAboutOneCell(result, answer);
    return answer;
}

// Nothing is compared, or the lengths have no verdict. Each case is then told for what it did to the other groups.
std::optional<Answer> answerAboutSingleRuns(const Result& result) {
    constexpr std::size_t mostTold = 4;
    const std::size_t group = result.groupIndex(result.experiment.headlineMetric().group);
    std::vector<std::size_t> cells;
    for (std::size_t cell = 0; cell < result.cells.size(); ++cell) {
        if (!result.cells[cell].counted().empty() && result.cells[cell].spec.workload.groups[group].runsOnce()) {
            cells.push_back(cell);
        }
    }
    if (cells.empty()) {
        return answerWithoutComparison(result);
    }
    std::ranges::stable_sort(cells, std::greater(), [&](std::size_t cell) {
        const Tally tally = result.cells[cell].figures(group)->tally;
        return std::pair(tally.errors() > 0, tally.latency.max());
    });
    const auto tell = [&](std::size_t index) {
        const CellResult& cell = result.cells[index];
        const std::string impact = describeWorstImpact(result, cell);
        return capitalised((result.cells.size() > 1 ? "in the case “" + cell.cell.label + "”, " : "") +
                           describeSingleRun(result, cell, group) + (impact.empty() ? "" : ", and " + impact));
    };
    Answer answer{.sentence = tell(cells.front()), .cell = cells.front()};
    const std::span others = std::span(cells).first(std::min(cells.size(), mostTold)).subspan(1);
    answer.details = sentences({describeImpact(result, result.cells[answer.cell]),
                                joined(others, " ", [&](std::size_t cell) { return tell(cell) + "."; })});
    addDoubtsAboutOneCell(result, answer);
    return answer;
}

std::optional<Answer> answerOfFinishedCells(const Result& result) {
    const auto qualified = [&](const Contrast& leading, Answer answer) {
        addCaveatsAbout(result, leading, answer);
        return answer;
    };
    const RankedContrasts ranked = rankedContrastsOf(result);
    if (ranked.all.empty() && isLength(result, result.experiment.headlineMetric())) {
        return answerAboutSingleRuns(result);
    }
    if (!ranked.decisive.empty()) {
        return qualified(ranked.decisive.front(), answerWithWinner(result, ranked));
    }
    if (!ranked.all.empty()) {
        return qualified(ranked.all.front(), answerWithoutWinner(result, ranked));
    }
    if (const std::vector<Contrast> contrasts = widestContrastsOf(result); !contrasts.empty()) {
        const Answer answer = answerWithoutVerdict(result, contrasts);
        return qualified(*std::ranges::find(contrasts, answer.cell, &Contrast::higher), answer);
    }
    return answerWithoutComparison(result);
}

} // namespace

std::vector<std::string> Answer::remarks() const {
    std::vector<std::string> all{details, evidence};
    std::ranges::transform(caveats, std::back_inserter(all), &Caveat::text);
    std::erase(all, "");
    return all;
}

std::string Answer::withBadge() const {
    return sentence + (hasVerdict || badge.empty() ? "" : " (" + lowercase(badge) + ")");
}

std::optional<Answer> answerOf(const Result& result) {
    if (result.watch() && result.cellsWithFigures() > 0) {
        return answerOfWatch(result);
    }
    std::optional<Answer> answer = result.mode == Mode::Live ? std::nullopt : answerOfFinishedCells(result);
    if (const std::int64_t finished = result.cellsWithFigures(); answer && finished < std::ssize(result.cells)) {
        answer->caveats.insert(answer->caveats.begin(),
                               {fmt::format("Only {} of the {} cases finished", finished, result.cells.size())});
    }
    return answer;
}

} // namespace pragmascope
