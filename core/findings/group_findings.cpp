#include "core/findings/group_findings.h"

#include "core/settings/value_text.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

/// Each `rule…` adds what it finds.
class GroupFindingCollector {
public:
    GroupFindingCollector(const Result& result, const CellResult& cell, std::size_t index, const GroupFigures& figures)
        : result_(result), cell_(cell), index_(index), spec_(cell.spec.workload.groups.at(index)), figures_(figures),
          trials_(cell.counted()) {}

    std::vector<Finding> collect() {
        checkCount();
        checkRate();
        checkWaits();
        checkSampleSize();
        return std::move(findings_);
    }

private:
    void checkCount() {
        const Pace& pace = spec_.pace;
        const Tally& tally = figures_.tally;
        const std::int64_t asked = pace.count.value_or(0) * std::ssize(trials_);
        const std::int64_t begun = tally.successes + tally.errors() + tally.unfinished;
        const bool stoppedOnPurpose = pace.stop && *pace.stop < *cell_.spec.duration;
        if (begun < asked && !stoppedOnPurpose && !cell_.reachedDiskLimit()) {
            findings_.push_back(
                {FindingKind::CountNotReached,
                 fmt::format("The {} did not reach the count of {}", spec_.name, formatCount(*pace.count)),
                 fmt::format("The duration of {} ended the trial after {} of the operations.",
                             formatDuration(*cell_.spec.duration),
                             formatShare(static_cast<double>(begun) / static_cast<double>(asked))),
                 std::nullopt, static_cast<double>(asked - begun)});
        }
    }

    void checkRate() {
        if (!spec_.pace.rate) {
            return;
        }
        const Tally& tally = figures_.tally;
        const double target = *spec_.pace.rate;
        // Not the rate times the time: a count can end the turns, and random arrivals can be fewer by chance.
        const std::int64_t ended = tally.successes + tally.errors();
        const auto due = static_cast<double>(ended + tally.unfinished + tally.backlog);
        // Each thread can be caught with one operation in flight when a trial ends.
        const auto inFlight = static_cast<double>(std::ssize(trials_) * spec_.threads);
        // Operations that fail on time are a matter for the table of errors, not of pace.
        if (static_cast<double>(ended) >= 0.95 * due || due - static_cast<double>(ended) <= inFlight) {
            return;
        }
        std::string evidence =
            fmt::format("Of about {} operations due, {} succeeded", formatNumber(due), formatCount(tally.successes));
        if (tally.errors() > 0) {
            evidence += fmt::format(" and {} failed", formatCount(tally.errors()));
        }
        if (spec_.transaction.batch > 1 && tally.unfinished > 0) {
            evidence += fmt::format("; {} were waiting for a batch to fill or commit", formatCount(tally.unfinished));
        }
        if (tally.backlog > 0) {
            evidence += fmt::format("; {} never began", formatCount(tally.backlog));
        }
        if (const auto typical = tally.service.percentile(0.5); typical && tally.successes > tally.unfinished) {
            evidence += fmt::format(". One typically took {}", formatDuration(*typical));
        }
        // Not the median of the rounds, which can be on target while the totals above fall short.
        const double reached =
            static_cast<double>(tally.successes) / toSeconds(std::max(figures_.measured, Duration(1)));
        Finding finding{
            FindingKind::RateNotReached,
            fmt::format("The {} reached {} of {}/s", spec_.name, formatNumber(reached), formatNumber(target)),
            evidence + ".", std::nullopt, 1 - reached / target};
        if (const double gentler = target / 10; gentler >= 1 && tally.backlog > 0) {
            const Key key = Key::of(Section::Group, "rate", spec_.name);
            finding.nextStep = {"Run with " + labelText(key, gentler), Assignment{key, gentler}};
        }
        findings_.push_back(std::move(finding));
    }

    void checkWaits() {
        const Tally& tally = figures_.tally;
        const Duration length = figures_.measured / std::ssize(trials_);
        // A batch's service leaves out its COMMIT, and a paced group's latency includes being late.
        const bool byLatency = spec_.transaction.batch > 1 && !spec_.pace.rate;
        const Duration longest = (byLatency ? tally.latency : tally.service).max().value_or(0s);
        // A transaction that is held on purpose is slow by design.
        if (tally.busyWaits + tally.retries == 0 || cell_.spec.live() || spec_.transaction.hold > longest / 2 ||
            spec_.pace.count) {
            return;
        }
        const Duration timeout = std::chrono::milliseconds(cell_.effectiveNumber(index_, "busy_timeout"));
        const bool timeoutOutlastsTrial = timeout >= length;
        if (longest < length / (timeoutOutlastsTrial ? 10 : 2)) {
            return;
        }
        Finding finding{FindingKind::TrialShorterThanWait, "The trial was short for its waits",
                        fmt::format("One operation of the {} took {}{} in a trial of {}{}.", spec_.name,
                                    tally.slowestIsUnfinished() ? "at least " : "",
                                    formatDuration(longest) + (longest > length ? ", from the warm-up on," : ""),
                                    formatDuration(length),
                                    timeoutOutlastsTrial ? fmt::format(", which is too short to show how often the {} "
                                                                       "timeout expires",
                                                                       formatDuration(timeout))
                                                         : ""),
                        std::nullopt, toSeconds(longest)};
        if (const Duration longer = 4 * std::max(timeout, *cell_.spec.duration); longer <= 10min) {
            finding.nextStep = {"Run for " + formatDuration(longer),
                                Assignment{Key::of(Section::Run, "duration"), longer}};
        }
        findings_.push_back(std::move(finding));
    }

    // A percentile wants ten operations beyond it. Groups that the answer is not about are let off with one.
    void checkSampleSize() {
        const std::int64_t count = figures_.tally.latency.count();
        const Metric headline = result_.experiment.headlineMetric();
        const bool leads = spec_.name == headline.group && headline.measure() != Measure::Count;
        const double percentile = leads ? headline.field->highestPercentile : 99;
        const std::int64_t perOneBeyond = std::llround(100 / (100 - percentile));
        const std::int64_t enough = perOneBeyond * (leads ? 10 : 1);
        // Nobody wants a percentile of a group that is there to get in the way, or to do a chore now and then.
        const Pace& pace = spec_.pace;
        const bool fewByDesign =
            pace.count || pace.gap > 0s || spec_.transaction.hold > 0s ||
            (pace.rate && *pace.rate * toSeconds(figures_.measured) < 2 * static_cast<double>(enough));
        const bool allFailed = figures_.tally.successes == 0 && figures_.tally.errors() > 0; // No latency is shown.
        if (count >= enough || allFailed || (fewByDesign && !leads) || trials_.back()->status == Status::Running) {
            return;
        }
        const std::int64_t slowest = count / perOneBeyond + 1;
        findings_.push_back(
            {FindingKind::FewOperations,
             fmt::format("The p{} of the {} rests on {}", formatExact(percentile), spec_.name,
                         formatCount(count, "operation")),
             figures_.tally.successes == 0
                 ? "None succeeded, so any latency shown is only the age of those left unfinished."
                 : fmt::format("It is decided by the slowest {}, so expect another figure from a rerun.",
                               slowest == 1 ? "one" : formatCount(slowest)),
             std::nullopt, -static_cast<double>(count)});
    }

    const Result& result_;
    const CellResult& cell_;
    std::size_t index_;
    const GroupSpec& spec_;
    const GroupFigures& figures_;
    std::vector<const TrialRecord*> trials_;
    std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> findingsOfGroup(const Result& result, const CellResult& cell, std::size_t group,
                                     const GroupFigures& figures) {
    return GroupFindingCollector(result, cell, group, figures).collect();
}

} // namespace pragmascope
