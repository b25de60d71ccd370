#include "core/result/findings.h"

#include "core/experiment/value_text.h"
#include "core/support/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace pragmascope {
namespace {

/// Looks at one cell that has figures. Each `look…` adds what it finds.
class Examiner {
public:
    Examiner(const Result& result, const CellResult& cell) : result_(result), cell_(cell), trials_(cell.counted()) {
        for (std::size_t index = 0; index < cell.spec.workload.groups.size(); ++index) {
            if (const GroupSpec& spec = cell.spec.workload.groups[index]; !spec.idle()) {
                working_.push_back({index, spec, *cell.figures(index)});
            }
        }
    }

    std::vector<Finding> examine() {
        lookAtFilesystem();
        lookAtPragmas();
        lookAtOsCache();
        lookAtDiskLimit();
        lookAtCores();
        lookAtWal();
        for (const Group& group : working_) {
            lookAtCount(group);
            lookAtRate(group);
            lookAtWaits(group);
            lookAtSampleSize(group);
        }
        std::ranges::stable_sort(findings_, {}, &Finding::kind);
        return std::move(findings_);
    }

private:
    struct Group {
        std::size_t index;
        const GroupSpec& spec;
        GroupFigures figures;
    };

    void lookAtFilesystem() {
        const std::string& type = result_.environment.filesystem;
        if (type == "tmpfs" || type == "ramfs") {
            findings_.push_back({FindingKind::MemoryFilesystem, "The database was in memory, not on a disk",
                                 fmt::format("The work folder is on {}, where a sync costs nothing. Choose a work "
                                             "folder on the disk that you want to measure.",
                                             type)});
        }
    }

    void lookAtPragmas() {
        std::set<std::string> reported;
        for (const TrialRecord* trial : trials_) {
            for (std::size_t group = 0; group < trial->effective.size(); ++group) {
                for (const PragmaList& answers : trial->effective[group]) {
                    compareWithAsked(cell_.spec.workload.groups.at(group), answers, reported);
                }
            }
        }
    }

    void compareWithAsked(const GroupSpec& group, const PragmaList& answers, std::set<std::string>& reported) {
        for (const Pragma& answer : answers) {
            const Key key = Key::of(Section::Pragmas, answer.name);
            const Value asked = valueOfPragma({answer.name, group.pragma(answer.name)});
            const Value effective = valueOfPragma(answer);
            if (asked != Value() && asked != effective && reported.insert(answer.name).second) {
                findings_.push_back({FindingKind::PragmaNotApplied, fmt::format("SQLite did not apply {}", answer.name),
                                     fmt::format("It was set to {} and read back as {}, with no error. The figures are "
                                                 "for the value read back.",
                                                 canonicalText(*key.setting, asked),
                                                 answer.value ? canonicalText(*key.setting, effective) : "nothing")});
            }
        }
    }

    void lookAtOsCache() {
        if (!std::ranges::all_of(trials_, &TrialRecord::osCacheHonoured)) {
            const bool bypass = cell_.spec.osCache == OsCache::Bypass;
            findings_.push_back(
                {FindingKind::OsCacheNotHonoured,
                 fmt::format("The OS cache could not be {}", bypass ? "bypassed" : "emptied"),
                 fmt::format("The work folder is on {}, which {}, so reads may have come from memory. "
                             "Choose a work folder on a local disk.",
                             result_.environment.filesystem,
                             bypass ? "keeps the file's pages or offers no direct reads" : "kept the file's pages")});
        }
    }

    void lookAtCount(const Group& group) {
        const Pace& pace = group.spec.pace;
        const Tally& tally = group.figures.tally;
        const std::int64_t asked = pace.count.value_or(0) * std::ssize(trials_);
        const std::int64_t begun = tally.successes + tally.errors() + tally.unfinished;
        const bool stoppedOnPurpose = pace.stop && *pace.stop < *cell_.spec.duration;
        if (begun < asked && !stoppedOnPurpose && !cell_.reachedDiskLimit()) {
            findings_.push_back(
                {FindingKind::CountNotReached,
                 fmt::format("The {} did not reach the count of {}", group.spec.name, formatCount(*pace.count)),
                 fmt::format("The duration of {} ended the trial after {} of the operations.",
                             formatDuration(*cell_.spec.duration),
                             formatShare(static_cast<double>(begun) / static_cast<double>(asked))),
                 std::nullopt, static_cast<double>(asked - begun)});
        }
    }

    void lookAtDiskLimit() {
        if (const auto cut = std::ranges::find(trials_, true, &TrialRecord::reachedDiskLimit); cut != trials_.end()) {
            findings_.push_back({FindingKind::DiskLimitReached, "The disk limit ended the trial early",
                                 fmt::format("Its files had grown by run.disk_limit after {}, and the figures cover "
                                             "only that time.",
                                             formatDuration((*cut)->measured))});
        }
    }

    void lookAtCores() {
        int threads = 0;
        for (const Group& group : working_) {
            threads += group.spec.threads;
        }
        const int cores = result_.environment.cores;
        if (threads <= cores) {
            return;
        }
        const Group& largest =
            *std::ranges::max_element(working_, {}, [](const Group& each) { return each.spec.threads; });
        const Tally& tally = largest.figures.tally;
        Finding finding{FindingKind::MoreThreadsThanCores,
                        fmt::format("{} threads shared {}", formatCount(threads), formatCount(cores, "core"))};
        if (tally.coreWaitSpan > 0s) {
            finding.weight = toSeconds(tally.coreWait) / toSeconds(tally.coreWaitSpan);
            if (finding.weight < 0.1) {
                return; // They slept on locks or between turns, and hardly competed.
            }
            finding.evidence = fmt::format("The {} spent {} of the time waiting for a core, so latency here includes "
                                           "the scheduler's queue.",
                                           largest.spec.name, formatShare(finding.weight));
        } else if (trials_.back()->status == Status::Running) {
            return; // The wait is read when the workers stop.
        } else {
            finding.evidence = "This system does not report the wait for a core, but latency here can include it.";
        }
        finding.weight += threads; // The most crowded cell leads, so that its next step is enough for all.
        const std::int64_t fitting = std::max(1, cores - (threads - largest.spec.threads));
        if (fitting < largest.spec.threads) {
            const Key key = Key::of(Section::Group, "threads", largest.spec.name);
            finding.nextStep = {"Run with " + labelText(key, fitting), {key, fitting}};
        }
        findings_.push_back(std::move(finding));
    }

    // A WAL that restarts stays near the auto-checkpoint size, and its file stops growing.
    void lookAtWal() {
        constexpr std::int64_t defaultCheckpointPages = 1000;
        std::int64_t checkpointPages = 0; // Of the writer that lets the WAL grow longest.
        bool hasCheckpointer = false;
        for (const Group& group : working_) {
            if (group.spec.does(Activity::Write)) {
                checkpointPages = std::max(checkpointPages, effectiveNumber(group.index, "wal_autocheckpoint"));
            }
            hasCheckpointer = hasCheckpointer || group.spec.does(Activity::Checkpoint);
        }
        const std::int64_t expected =
            (checkpointPages > 0 ? checkpointPages : defaultCheckpointPages) * effectiveNumber(0, "page_size");
        const TrialRecord& trial = **std::ranges::max_element(trials_, {}, &TrialRecord::walPeakBytes);
        if (trial.walPeakBytes <= 2 * expected || trial.points.size() < 2) {
            return;
        }
        // Live play's truncations hide the growth, so it is read up to the first of them.
        const Duration until = trial.truncations.empty() ? trial.measured : trial.truncations.front().at;
        const auto count = std::max<std::ptrdiff_t>(1, std::ranges::upper_bound(trial.points, until, {}, &Point::end) -
                                                           trial.points.begin());
        const Point& last = trial.points[count - 1];
        const Duration since = last.end - std::min<Duration>(last.end / 2, 2s);
        const Point& middle = *std::ranges::lower_bound(trial.points, since, {}, &Point::end);
        const auto growth = static_cast<double>(last.walBytes - middle.walBytes);
        if (growth <= static_cast<double>(expected) / 10) {
            return;
        }
        std::string cause = fmt::format("It should restart near {}, but can only when no connection is reading it.",
                                        formatBytes(expected));
        if (checkpointPages == 0) {
            cause = hasCheckpointer ? "Auto-checkpoint is off, and the checkpoints that ran did not hold it back."
                                    : "Auto-checkpoint is off, so it never restarts.";
        }
        findings_.push_back(
            {FindingKind::WalGrowing, "The WAL kept growing, to " + formatBytes(trial.walPeakBytes),
             fmt::format("It was still gaining {} a second. {}",
                         formatBytes(static_cast<std::int64_t>(growth / toSeconds(last.end - middle.end))), cause),
             std::nullopt, static_cast<double>(trial.walPeakBytes)});
    }

    void lookAtRate(const Group& group) {
        if (!group.spec.pace.rate) {
            return;
        }
        const Tally& tally = group.figures.tally;
        const double target = *group.spec.pace.rate;
        // By chance, fewer random arrivals may have been due than the rate says.
        const double due =
            group.spec.pace.arrivals == Arrivals::Even
                ? target * toSeconds(group.figures.measured)
                : static_cast<double>(tally.successes + tally.errors() + tally.unfinished + tally.backlog);
        // Each thread can be caught with one transaction in flight when a trial ends.
        const auto inFlight =
            static_cast<double>(std::ssize(trials_) * group.spec.threads * group.spec.transaction.batch);
        if (static_cast<double>(tally.successes) >= 0.95 * due ||
            due - static_cast<double>(tally.successes) <= inFlight) {
            return;
        }
        std::string evidence =
            fmt::format("Of about {} operations due, {} succeeded", formatNumber(due), formatCount(tally.successes));
        if (tally.errors() > 0) {
            evidence += fmt::format(" and {} failed", formatCount(tally.errors()));
        }
        if (tally.backlog > 0) {
            evidence += fmt::format("; {} never began", formatCount(tally.backlog));
        }
        if (const auto typical = tally.service.percentile(0.5); typical && tally.successes > tally.unfinished) {
            evidence += fmt::format(". One typically took {}", formatDuration(*typical));
        }
        Finding finding{FindingKind::RateNotReached,
                        fmt::format("The {} reached {} of {}/s", group.spec.name,
                                    formatNumber(group.figures.opsPerSecond), formatNumber(target)),
                        evidence + ".", std::nullopt, 1 - group.figures.opsPerSecond / target};
        if (const double gentler = target / 10; gentler >= 1) {
            const Key key = Key::of(Section::Group, "rate", group.spec.name);
            finding.nextStep = {"Run with " + labelText(key, gentler), {key, gentler}};
        }
        findings_.push_back(std::move(finding));
    }

    void lookAtWaits(const Group& group) {
        const Tally& tally = group.figures.tally;
        const Duration length = group.figures.measured / std::ssize(trials_);
        const Duration longest = tally.service.max().value_or(0s);
        // A transaction that is held on purpose is slow by design.
        if (tally.busyWaits == 0 || cell_.spec.live() || group.spec.transaction.hold > longest / 2 ||
            group.spec.pace.count) {
            return;
        }
        const Duration timeout = std::chrono::milliseconds(effectiveNumber(group.index, "busy_timeout"));
        const bool timeoutOutlastsTrial = timeout >= length;
        if (longest < length / (timeoutOutlastsTrial ? 10 : 2)) {
            return;
        }
        Finding finding{FindingKind::TrialShorterThanWait, "The trial was short for its waits",
                        fmt::format("One operation of the {} took {}{} in a trial of {}{}.", group.spec.name,
                                    tally.slowestIsUnfinished() ? "at least " : "",
                                    formatDuration(longest) + (longest > length ? ", from the warm-up on," : ""),
                                    formatDuration(length),
                                    timeoutOutlastsTrial ? fmt::format(", which is too short to show how often the {} "
                                                                       "timeout expires",
                                                                       formatDuration(timeout))
                                                         : ""),
                        std::nullopt, toSeconds(longest)};
        if (const Duration longer = 4 * std::max(timeout, *cell_.spec.duration); longer <= 10min) {
            finding.nextStep = {"Run for " + formatDuration(longer), {Key::of(Section::Run, "duration"), longer}};
        }
        findings_.push_back(std::move(finding));
    }

    // A percentile wants ten operations beyond it. Groups that the answer is not about are let off with one.
    void lookAtSampleSize(const Group& group) {
        const std::int64_t count = group.figures.tally.latency.count();
        const Metric headline = result_.experiment.headlineMetric();
        const bool leads = group.spec.name == headline.group;
        const double percentile = leads ? headline.field->highestPercentile : 99;
        const std::int64_t perOneBeyond = std::llround(100 / (100 - percentile));
        const std::int64_t enough = perOneBeyond * (leads ? 10 : 1);
        // Nobody wants a percentile of a group that is there to get in the way, or to do a chore now and then.
        const Pace& pace = group.spec.pace;
        const bool fewByDesign =
            pace.count || pace.gap > 0s || group.spec.transaction.hold > 0s ||
            (pace.rate && *pace.rate * toSeconds(group.figures.measured) < 2 * static_cast<double>(enough));
        if (count >= enough || (fewByDesign && !leads) || trials_.back()->status == Status::Running) {
            return;
        }
        const std::int64_t slowest = count / perOneBeyond + 1;
        findings_.push_back(
            {FindingKind::FewOperations,
             fmt::format("The p{} of the {} rests on {}", formatExact(percentile), group.spec.name,
                         formatCount(count, "operation")),
             group.figures.tally.successes == 0
                 ? "None succeeded, so any latency shown is only the age of those left unfinished."
                 : fmt::format("It is decided by the slowest {}, so expect another figure from a rerun.",
                               slowest == 1 ? "one" : formatCount(slowest)),
             std::nullopt, -static_cast<double>(count)});
    }

    std::int64_t effectiveNumber(std::size_t group, std::string_view pragma) const {
        const Value value = cell_.effective(group, pragma);
        return std::holds_alternative<std::int64_t>(value) ? std::get<std::int64_t>(value) : 0;
    }

    const Result& result_;
    const CellResult& cell_;
    std::vector<const TrialRecord*> trials_;
    std::vector<Group> working_;
    std::vector<Finding> findings_;
};

} // namespace

std::string_view idOf(FindingKind kind) {
    constexpr std::array ids{"memory-filesystem",  "pragma-not-applied", "os-cache-not-honoured",
                             "disk-limit-reached", "count-not-reached",  "more-threads-than-cores",
                             "wal-growing",        "rate-not-reached",   "trial-shorter-than-wait",
                             "few-operations"};
    return ids.at(static_cast<std::size_t>(kind));
}

std::vector<Finding> findingsOf(const Result& result, const CellResult& cell) {
    return cell.counted().empty() ? std::vector<Finding>() : Examiner(result, cell).examine();
}

std::vector<LeadingFinding> leadingFindingsOf(const Result& result) {
    struct Leader {
        LeadingFinding leading;
        std::set<const CellResult*> cells;
    };
    std::map<FindingKind, Leader> leaders;
    for (const CellResult& cell : result.cells) {
        for (Finding& finding : findingsOf(result, cell)) {
            Leader& leader = leaders[finding.kind];
            if (leader.cells.empty() || finding.weight > leader.leading.finding.weight) {
                leader.leading = {std::move(finding), cell.cell.label};
            }
            leader.cells.insert(&cell);
        }
    }
    std::vector<LeadingFinding> findings;
    for (auto& [kind, leader] : leaders) {
        if (result.cells.size() == 1) {
            leader.leading.where.clear();
        } else if (leader.cells.size() > 1) {
            leader.leading.where += ", and likewise in " + formatCount(std::ssize(leader.cells) - 1, "other cell");
        }
        findings.push_back(std::move(leader.leading));
    }
    return findings;
}

} // namespace pragmascope
