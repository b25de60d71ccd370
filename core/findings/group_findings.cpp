#include "core/findings/cell_evidence.h"
#include "core/summaries/captions.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

using Group = CellEvidence::Group;

std::optional<Finding> countNotReached(const CellEvidence& evidence, const Group& group) {
    // Live play has no duration to cut a count short, though a migration keeps its count there.
    if (evidence.cell.spec.live()) {
        return std::nullopt;
    }
    const Pace& pace = group.spec.pace;
    const Tally& tally = group.figures.tally;
    const std::int64_t asked = pace.count.value_or(0) * std::ssize(evidence.trials);
    const std::int64_t begun = tally.successes + tally.errors() + tally.unfinished;
    const bool stoppedOnPurpose = pace.stop && *pace.stop < *evidence.cell.spec.duration;
    if (begun >= asked || stoppedOnPurpose || evidence.cell.reachedDiskLimit()) {
        return std::nullopt;
    }
    return Finding{
        FindingKind::CountNotReached,
        fmt::format("{} did not get through all {} operations", capitalised(group.named()), formatCount(*pace.count)),
        "The trial was too short",
        fmt::format("The trial ended after {}, when {} of the operations had begun.",
                    formatDuration(*evidence.cell.spec.duration),
                    formatShare(static_cast<double>(begun) / static_cast<double>(asked))),
        std::nullopt,
        static_cast<double>(asked - begun)};
}

std::optional<Finding> rateNotReached(const CellEvidence& evidence, const Group& group) {
    if (!group.spec.pace.rate) {
        return std::nullopt;
    }
    const Tally& tally = group.figures.tally;
    const double target = *group.spec.pace.rate;
    // Not the rate times the time: a count can end the turns, and random arrivals can be fewer by chance.
    const std::int64_t ended = tally.successes + tally.errors();
    const auto due = static_cast<double>(ended + tally.unfinished + tally.backlog);
    // Each thread can be caught with one operation in flight when a trial ends.
    const auto inFlight = static_cast<double>(std::ssize(evidence.trials) * group.spec.workers());
    // Operations that fail on time are a matter for the table of errors, not of pace.
    if (static_cast<double>(ended) >= 0.95 * due || due - static_cast<double>(ended) <= inFlight) {
        return std::nullopt;
    }
    std::string details = fmt::format("Of about {} operations that were due, {} succeeded", formatNumber(due),
                                      formatCount(tally.successes));
    if (tally.errors() > 0) {
        details += fmt::format(" and {} failed", formatCount(tally.errors()));
    }
    if (group.spec.transaction.batch > 1 && tally.unfinished > 0) {
        details += fmt::format("; {} were waiting for a batch to fill or commit", formatCount(tally.unfinished));
    }
    if (tally.backlog > 0) {
        details += fmt::format("; {} never began", formatCount(tally.backlog));
    }
    if (const auto typical = tally.service.percentile(0.5); typical && tally.successes > tally.unfinished) {
        details += fmt::format(". A typical operation took {}", formatDuration(*typical));
    }
    // Not the median of the rounds, which can be on target while the totals above fall short.
    const double reached =
        static_cast<double>(tally.successes) / toSeconds(std::max(group.figures.measured, Duration(1)));
    Finding finding{FindingKind::RateNotReached,
                    fmt::format("{} reached only {} of {} {}s a second", capitalised(group.named()),
                                formatNumber(reached), formatNumber(target), activityOf(evidence.result, group.index)),
                    "The load was lighter than asked for",
                    details + ".",
                    std::nullopt,
                    1 - reached / target};
    if (const double gentler = target / 10; gentler >= 1 && tally.backlog > 0) {
        const Key key = group.key("rate");
        const double unmultiplied = gentler / evidence.cell.cell.settings.get<double>(Section::Run, "load");
        finding.nextStep = {"Run again with " + phraseOf(key, unmultiplied), Assignment{key, unmultiplied}};
    }
    return finding;
}

std::optional<Finding> trialShorterThanWait(const CellEvidence& evidence, const Group& group) {
    const Tally& tally = group.figures.tally;
    const Duration length = group.figures.measured / std::ssize(evidence.trials);
    // A batch's service leaves out its COMMIT, and a paced group's latency includes being late.
    const bool byLatency = group.spec.transaction.batch > 1 && !group.spec.pace.rate;
    const Duration longest = (byLatency ? tally.latency : tally.service).max().value_or(0s);
    const bool paused =
        std::ranges::any_of(evidence.trials, [](const TrialRecord* each) { return each->interference.paused > 0s; });
    // A transaction that is held on purpose is slow by design.
    if (paused || tally.busyWaits + tally.retries == 0 || evidence.cell.spec.live() ||
        group.spec.transaction.hold > longest / 2 || group.spec.pace.count) {
        return std::nullopt;
    }
    const Duration timeout = std::chrono::milliseconds(evidence.cell.effectiveNumber(group.index, "busy_timeout"));
    const bool timeoutOutlastsTrial = timeout >= length;
    if (longest < length / (timeoutOutlastsTrial ? 10 : 2)) {
        return std::nullopt;
    }
    Finding finding{FindingKind::TrialShorterThanWait,
                    "The trial was too short for such long waits",
                    fmt::format("One wait of {} in {}", formatDuration(longest), formatDuration(length)),
                    fmt::format("One operation of {} took {}{} in a trial of {}{}.", group.named(),
                                tally.slowestIsUnfinished() ? "at least " : "",
                                formatDuration(longest) + (longest > length ? ", from the warm-up on," : ""),
                                formatDuration(length),
                                timeoutOutlastsTrial
                                    ? fmt::format(". That is too short to show how often the busy timeout of {} "
                                                  "expires",
                                                  formatDuration(timeout))
                                    : ""),
                    std::nullopt,
                    toSeconds(longest)};
    if (const Duration longer = 4 * std::max(timeout, *evidence.cell.spec.duration); longer <= 10min) {
        finding.nextStep = {"Run again for " + formatDuration(longer) + " a case",
                            Assignment{Key::of(Section::Run, "duration"), longer}};
    }
    return finding;
}

// A percentile wants ten operations beyond it. Groups that the answer is not about are let off with one.
std::optional<Finding> fewOperations(const CellEvidence& evidence, const Group& group) {
    const Tally& tally = group.figures.tally;
    const std::int64_t count = tally.latency.count();
    const Metric headline = evidence.result.experiment.headlineMetric();
    const bool leads = group.spec.name == headline.group && headline.measure() != Measure::Count;
    const double percentile = leads ? headline.field->highestPercentile : 99;
    const std::int64_t perOneBeyond = std::llround(100 / (100 - percentile));
    const std::int64_t enough = perOneBeyond * (leads ? 10 : 1);
    // Nobody wants a percentile of a group that is there to get in the way, or to do a chore now and then.
    const Pace& pace = group.spec.pace;
    const bool fewByDesign =
        pace.count || pace.gap > 0s || group.spec.transaction.hold > 0s ||
        (pace.rate && *pace.rate * toSeconds(group.figures.measured) < 2 * static_cast<double>(enough));
    const bool allFailed = tally.successes == 0 && tally.errors() > 0; // No latency is shown.
    if (count >= enough || allFailed || (fewByDesign && !leads) || group.spec.runsOnce() ||
        evidence.trials.back()->status == Status::Running) {
        return std::nullopt;
    }
    const std::int64_t slowest = count / perOneBeyond + 1;
    return Finding{FindingKind::FewOperations,
                   fmt::format("The p{} of {} rests on {}{}", formatExact(percentile), group.named(),
                               count > 0 ? "only " : "", formatCount(count, activityOf(evidence.result, group.index))),
                   "A longer trial would firm it up",
                   tally.successes == 0
                       ? "No operation succeeded, so any latency shown is how long the unfinished ones had waited."
                       : fmt::format("The {} this percentile, so another run may give quite another figure.",
                                     slowest == 1 ? "single slowest operation decides"
                                                  : formatCount(slowest) + " slowest operations decide"),
                   std::nullopt,
                   -static_cast<double>(count)};
}

} // namespace

void findShortfallsOfGroups(const CellEvidence& evidence, std::vector<Finding>& findings) {
    evidence.applyToEachGroup({countNotReached, rateNotReached, trialShorterThanWait, fewOperations}, findings);
}

} // namespace pragmascope
