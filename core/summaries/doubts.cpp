#include "core/summaries/doubts.h"

#include "core/result/trend.h"
#include "core/settings/phrases.h"
#include "core/summaries/captions.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

constexpr double mostRuns = 0.8;
constexpr std::int64_t fewestToJudgeRows = 20;

double partOf(std::int64_t part, std::int64_t whole) {
    return whole > 0 ? std::min(static_cast<double>(part) / static_cast<double>(whole), 1.0) : 0;
}

std::string describeSpoiledRounds(const CellResult& cell, const std::vector<const TrialRecord*>& spoiled) {
    const std::size_t rounds = cell.counted().size();
    const int retakes = spoiled.front()->retakes;
    const std::string again =
        retakes == 0 ? "" : " even when measured " + (retakes == 1 ? "again" : formatCount(retakes, "more time"));
    return rounds == 1 ? fmt::format("The trial was disturbed{}, and its figures include the disturbance.", again)
                       : fmt::format("Of {} rounds, {} disturbed{}, and the figures include the disturbance.", rounds,
                                     spoiled.size() == 1 ? "1 was" : fmt::format("{} were", spoiled.size()), again);
}

// Live play cannot retake anything, so it reports every marked span, however short.
void addLiveDisturbances(const TrialRecord& trial, std::vector<Doubt>& doubts) {
    for (const bool pauses : {true, false}) {
        const auto isOfTheKind = [&](const DisturbedSpan& span) {
            return (span.cause == Disturbance::Pause) == pauses;
        };
        if (const auto first = std::ranges::find_if(trial.disturbedSpans, isOfTheKind);
            first != trial.disturbedSpans.end()) {
            doubts.push_back(doubtAboutSpoiled(
                trial, first->cause, "That time is hatched on the chart, and the table's figures include it."));
        }
    }
}

void addDisturbances(const CellResult& cell, std::vector<Doubt>& doubts) {
    if (cell.spec.live()) {
        addLiveDisturbances(cell.trials.back(), doubts);
        return;
    }
    for (const bool pauses : {true, false}) {
        std::vector<const TrialRecord*> spoiled = cell.spoiled();
        std::erase_if(spoiled,
                      [&](const TrialRecord* trial) { return (trial->disturbance() == Disturbance::Pause) != pauses; });
        if (!spoiled.empty()) {
            const TrialRecord& first = *spoiled.front();
            doubts.push_back(doubtAboutSpoiled(first, *first.disturbance(), describeSpoiledRounds(cell, spoiled)));
        }
    }
}

std::optional<Doubt> operationWithoutRows(const CellResult& cell, std::size_t group, const Share& share) {
    const Tally tally = cell.figures(group, share.operation)->tally;
    const double missed = partOf(tally.withoutRows, tally.successes);
    // A script is often written to do nothing the second time.
    if (tally.successes < fewestToJudgeRows || missed < mostRuns || share.form == OperationForm::Script) {
        return std::nullopt;
    }
    const GroupSpec& spec = cell.spec.workload.groups[group];
    const bool writes = share.activity == Activity::Write;
    return Doubt{
        Doubt::Kind::NoRows,
        fmt::format("the operation “{}” {} {} a row", share.operation, missed == 1 ? "never" : "seldom",
                    writes ? "changed" : "found"),
        fmt::format("{} ran it {}, and {} {}.", capitalised(theGroup(spec.name)), formatTimes(tally.successes),
                    missed == 1 ? "no run" : "only " + formatCount(tally.successes - tally.withoutRows, "run"),
                    writes ? "changed a row" : "returned a row"),
        std::string(writes
                        ? "A write that changes nothing commits and syncs nothing, so it is far faster than a real one."
                        : "A read that finds nothing can be far faster than a real one.") +
            " Check that the operation's parameters match the rows in the dataset.",
        missed,
        spec.name,
        spec.mix.size() > 1 ? share.operation : ""};
}

// SQLite does not write a page whose bytes stay the same.
std::optional<Doubt> writesOfTheSameValues(const CellResult& cell, std::size_t group) {
    const GroupSpec& spec = cell.spec.workload.groups[group];
    std::int64_t changing = 0;
    for (const Share& share : spec.mix) {
        const Tally tally = cell.figures(group, share.operation)->tally;
        changing +=
            share.activity == Activity::Write && tally.rowsChanged > 0 ? tally.successes - tally.withoutRows : 0;
    }
    const std::int64_t transactions = changing / spec.transaction.batch;
    const std::int64_t commits = cell.figures(group)->tally.commits;
    if (transactions < fewestToJudgeRows || partOf(commits, transactions) > 1 - mostRuns) {
        return std::nullopt;
    }
    return Doubt{Doubt::Kind::NoRows,
                 fmt::format("the writes of {} left the database as it was", theGroup(spec.name)),
                 fmt::format("{} matched rows, but made only {}.", formatCount(changing, "write"),
                             formatCount(commits, "commit")),
                 "SQLite writes and syncs nothing for an UPDATE to the values that a row already has. Give the "
                 "operation a parameter that varies.",
                 1 - partOf(commits, transactions),
                 spec.name};
}

std::optional<Doubt> rateThatTrends(const Result& result, const CellResult& cell, std::size_t group) {
    const std::optional<Trend> trend = trendOf(result, cell, group);
    if (!trend) {
        return std::nullopt;
    }
    const std::string& name = result.experiment.groups[group];
    Doubt doubt{Doubt::Kind::NotSteady,
                fmt::format("the rate of {} was still {}", theGroup(name), trend->rises() ? "rising" : "falling"),
                fmt::format("The rate went from {} {}s a second in the first third of the trial to {} in the last.",
                            formatNumber(trend->early), activityOf(result, group), formatNumber(trend->late)),
                "The figure therefore depends on how long the trial is. ",
                std::abs(trend->late - trend->early) / std::max(trend->late, trend->early),
                name};
    const Tally tally = cell.figures(group)->tally;
    if (!trend->rises()) {
        doubt.meaning += "A rate often falls because the trial's own writes make a table or the WAL larger.";
    } else if (const double missed = partOf(tally.withoutRows, tally.successes); missed > 1 - mostRuns) {
        doubt.meaning += formatShare(missed) + " of the operations found no row, so they may have used the rows up.";
    } else {
        doubt.meaning += "A rate often rises while a cache is filling, which a longer warm-up cures.";
        doubt.needsLongerWarmup = true;
    }
    return doubt;
}

std::optional<Doubt> warmupThatGaveUp(const CellResult& cell) {
    for (const TrialRecord* trial : cell.counted()) {
        if (trial->automaticWarmup && !trial->automaticWarmup->steady) {
            return Doubt{
                Doubt::Kind::NotSteady, "the rates never became steady",
                fmt::format("The automatic warm-up gave up after {}.", formatDuration(trial->automaticWarmup->length)),
                "The figures show the state at that moment. A workload that keeps adding to the rows that it "
                "reads has no steady state, so give it a fixed warm-up."};
        }
    }
    return std::nullopt;
}

} // namespace

bool Doubt::bearsOn(const Metric& metric) const {
    // A group that does no real work spares the other groups its load, too.
    if (group.empty() || (kind == Kind::NoRows && operation.empty())) {
        return true;
    }
    return group == metric.group && (operation.empty() || metric.operation.empty() || operation == metric.operation);
}

Doubt doubtAboutSpoiled(const TrialRecord& trial, Disturbance cause, const std::string& extent) {
    // The quiet rest of a trial would water the figures down.
    Interference marked;
    for (const DisturbedSpan& span : trial.disturbedSpans) {
        marked += span.cause == cause ? span.taken : Interference();
    }
    const Interference& taken = marked.length > 0s ? marked : trial.interference;
    const std::string during = " for " + formatDuration(taken.length);
    const auto busy = [&](std::string clause, const std::string& measured, double weight) {
        return Doubt{Doubt::Kind::MachineBusy, std::move(clause), measured + ".", extent, weight};
    };
    const auto shareOf = [](Duration part, Duration whole) { return partOf(part.count(), whole.count()); };
    switch (cause) {
    case Disturbance::Pause:
        return {
            Doubt::Kind::TrialPaused, "the measurement was paused",
            fmt::format("Nothing ran for {}, because the program was stopped or the machine was suspended or stalled.",
                        formatDuration(taken.paused)),
            extent, toSeconds(taken.paused)};
    case Disturbance::AnotherCopy:
        return busy("another copy of Pragmascope was measuring too",
                    "The two copies shared the machine for " + formatDuration(taken.besideAnotherCopy), 1);
    case Disturbance::Hypervisor: {
        const double share = shareOf(taken.stolen, taken.coreTime - taken.idle);
        return busy("the machine was busy with other virtual machines",
                    "The hypervisor withheld " + formatShare(share) + " of the processor's time" + during, share);
    }
    case Disturbance::Processor: {
        const double share = shareOf(taken.others + taken.stolen, taken.coreTime);
        return busy("the machine was busy with other work",
                    "Other programs took " + formatShare(share) + " of the processor's time" + during, share);
    }
    case Disturbance::Disk:
        break;
    }
    return busy("the machine's disk was busy with other work",
                fmt::format("Other programs read or wrote {} on the same disk in {}, beside Pragmascope's {}",
                            formatBytes(taken.othersDiskBytes), formatDuration(taken.length),
                            formatBytes(taken.ownDiskBytes)),
                partOf(taken.othersDiskBytes, taken.othersDiskBytes + taken.ownDiskBytes));
}

std::vector<Doubt> doubtsAbout(const Result& result, const CellResult& cell) {
    if (cell.watch) {
        return {};
    }
    std::vector<Doubt> doubts;
    if (cell.counted().empty()) {
        return doubts;
    }
    const auto add = [&](std::optional<Doubt> doubt) {
        if (doubt) {
            doubts.push_back(std::move(*doubt));
        }
    };
    addDisturbances(cell, doubts);
    add(warmupThatGaveUp(cell));
    const std::vector<GroupSpec>& groups = cell.spec.workload.groups;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (const Share& share : groups[group].mix) {
            add(operationWithoutRows(cell, group, share));
        }
        add(groups[group].does(Activity::Write) ? writesOfTheSameValues(cell, group) : std::nullopt);
        add(rateThatTrends(result, cell, group));
    }
    std::ranges::stable_sort(doubts, {}, &Doubt::kind);
    return doubts;
}

} // namespace pragmascope
