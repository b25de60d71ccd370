#include "core/findings/findings.h"

#include "core/findings/cell_evidence.h"
#include "core/findings/cure.h"
#include "core/findings/watch_findings.h"
#include "core/settings/phrases.h"
#include "core/settings/value_text.h"
#include "core/support/enum_table.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace pragmascope {
namespace {

/// Collects the findings of one cell that has figures. Each `check…` adds what it finds.
class FindingCollector {
public:
    FindingCollector(const Result& result, const CellResult& cell)
        : result_(result), cell_(cell), evidence_(result, cell) {}

    std::vector<Finding> collect() {
        checkSoundness();
        checkFilesystem();
        checkPragmas();
        checkWhatWasSetAside();
        checkOsCache();
        checkDiskLimit();
        checkCores();
        if (cell_.spec.onSqlite()) {
            findCausesInLocks(evidence_, findings_);
            findSlowStatements(evidence_, findings_);
            findCausesInTheWal(evidence_, findings_);
            findCausesInCaches(evidence_, findings_);
        }
        findOtherFailures(evidence_, findings_);
        findCausesInTheDeployment(evidence_, findings_);
        findShortfallsOfGroups(evidence_, findings_);
        findObstaclesToComparing(evidence_, findings_);
        findDepartureFromPublished(evidence_, findings_);
        markCures();
        dropMinorCauses();
        rank();
        addOutcomeOfTheFix(result_, cell_, findings_);
        return std::move(findings_);
    }

private:
    using Group = CellEvidence::Group;

    // On another engine each such finding has its own merge key, since one missing feature does not stand for another.
    void addUnapplied(Finding finding) {
        finding.mergeKey = cell_.spec.onSqlite() ? "" : finding.title;
        findings_.push_back(std::move(finding));
    }

    void checkSoundness() {
        for (const Doubt& doubt : doubtsAbout(result_, cell_)) {
            Finding& finding = findings_.emplace_back(findingOf(doubt));
            if (doubt.needsLongerWarmup && !cell_.spec.warmsUpUntilSteady) {
                finding.nextStep = {"Run again with an automatic warm-up",
                                    Assignment{Key::of(Section::Run, "warmup"), std::string(automatic)}};
            }
        }
    }

    void checkFilesystem() {
        const std::string& type = result_.environment.filesystem;
        if ((type == "tmpfs" || type == "ramfs") && cell_.spec.workload.disk.sync == 0s) {
            findings_.push_back({FindingKind::MemoryFilesystem, "The database was in memory, not on a disk",
                                 "Syncs cost nothing there",
                                 fmt::format("The work folder is on {}, where a sync costs nothing. Choose a work "
                                             "folder on the disk that you want to measure.",
                                             type)});
        }
    }

    void checkPragmas() {
        std::set<std::string> reported;
        for (const TrialRecord* trial : evidence_.trials) {
            for (std::size_t group = 0; group < trial->effective.size(); ++group) {
                for (const PragmaList& answers : trial->effective[group]) {
                    compareWithAsked(cell_.spec.workload.groups.at(group), answers, reported);
                }
            }
        }
    }

    std::string describeNotApplied(const std::string& asked, const std::string& effective) const {
        if (cell_.spec.onSqlite()) {
            return fmt::format(
                "The pragma was set to {0}, and SQLite reported {1} without an error. The figures are for {1}.", asked,
                effective);
        }
        return fmt::format(
            "The pragma was set to {0}, but this engine always works as SQLite does with {1}. The figures are for {1}.",
            asked, effective);
    }

    void compareWithAsked(const GroupSpec& group, const PragmaList& answers, std::set<std::string>& reported) {
        for (const Pragma& answer : answers) {
            const Key key = Key::of(Section::Pragmas, answer.name);
            const Value asked = valueOfPragma({answer.name, group.pragma(answer.name)});
            const Value effective = valueOfPragma(answer);
            if (asked != Value() && asked != effective && reported.insert(answer.name).second) {
                const std::string inEffect = answer.value ? canonicalText(*key.setting, effective) : "no value";
                addUnapplied({FindingKind::PragmaNotApplied,
                              fmt::format("{} did not apply {}", nameOf(cell_.spec.engine), answer.name),
                              "The figures are for " + inEffect,
                              describeNotApplied(canonicalText(*key.setting, asked), inEffect)});
            }
        }
    }

    void checkWhatWasSetAside() {
        if (const std::vector<std::string>& names = evidence_.trials.back()->engine.setAside; !names.empty()) {
            const std::string_view engine = nameOf(cell_.spec.engine);
            addUnapplied({FindingKind::SetAside, fmt::format("{} ran without some of what was asked", engine),
                          formatCount(std::ssize(names), cell_.spec.onSqlite() ? "object" : "setting") + " left out",
                          fmt::format("{} {}, so the trial ran without {}.",
                                      cell_.spec.onSqlite() ? "This SQLite cannot create" : "Only SQLite has",
                                      listOf(names, "and"), names.size() == 1 ? "it" : "them")});
        }
    }

    void checkOsCache() {
        if (!std::ranges::all_of(evidence_.trials, &TrialRecord::osCacheHonoured)) {
            const bool bypass = cell_.spec.osCache == OsCache::Bypass;
            findings_.push_back(
                {FindingKind::OsCacheNotHonoured,
                 fmt::format("The OS cache could not be {}", bypass ? "bypassed" : "emptied"),
                 "Reads may have come from memory",
                 fmt::format("The work folder is on {}, which {}, so reads may have come from memory. "
                             "Choose a work folder on a local disk.",
                             result_.environment.filesystem,
                             bypass ? "keeps the file's pages or offers no direct reads" : "kept the file's pages")});
        }
    }

    void checkDiskLimit() {
        if (const auto cut = std::ranges::find(evidence_.trials, true, &TrialRecord::reachedDiskLimit);
            cut != evidence_.trials.end()) {
            findings_.push_back(
                {FindingKind::DiskLimitReached, "The disk limit ended the trial early",
                 "After " + formatDuration((*cut)->measured),
                 fmt::format("The trial's files had grown by run.disk_limit after {}, and the figures cover "
                             "only that time.",
                             formatDuration((*cut)->measured))});
        }
    }

    void checkCores() {
        int threads = 0;
        for (const Group& group : evidence_.working) {
            threads += group.spec.workers();
        }
        const int cores = result_.environment.cores;
        if (threads <= cores) {
            return;
        }
        const Group& largest =
            *std::ranges::max_element(evidence_.working, {}, [](const Group& each) { return each.spec.workers(); });
        const Tally& tally = largest.figures.tally;
        Finding finding{FindingKind::MoreThreadsThanCores,
                        fmt::format("{} {} shared {}", formatCount(threads),
                                    cell_.spec.workload.processes() > 0 ? "workers" : "threads",
                                    formatCount(cores, "core")),
                        "Latency includes waiting for a core"};
        if (tally.coreWaitSpan > 0s) {
            finding.weight = toSeconds(tally.coreWait) / toSeconds(tally.coreWaitSpan);
            if (finding.weight < 0.1) {
                return; // They slept on locks or between turns, and hardly competed.
            }
            finding.evidence =
                fmt::format("{} spent {} of the time waiting for a free core. That wait is part of every "
                            "latency here, and a machine with more cores would not have it.",
                            capitalised(theGroup(largest.spec.name)), formatShare(finding.weight));
        } else if (evidence_.trials.back()->status == Status::Running) {
            return; // The wait is read when the workers stop.
        } else {
            finding.evidence = "This system does not report the wait for a core, but latency here can include it.";
        }
        if (tally.probe) {
            finding.showing = {CauseView::TimeSplit, largest.index};
        }
        finding.weight += threads; // The most crowded cell leads, so that its next step is enough for all.
        const bool byProcesses = largest.spec.processes > 1 && largest.spec.threads == 1;
        const int room = cores - (threads - largest.spec.workers());
        const std::int64_t fitting = std::max(1, byProcesses ? room : room / largest.spec.processes.value_or(1));
        if (fitting < (byProcesses ? *largest.spec.processes : largest.spec.threads)) {
            const Key key = Key::of(Section::Group, byProcesses ? "processes" : "threads", largest.spec.name);
            finding.nextStep = {"Run again with " + phraseOf(key, fitting), Assignment{key, fitting}};
        }
        findings_.push_back(std::move(finding));
    }

    void markCures() {
        for (Finding& finding : findings_) {
            const auto mark = [&](Finding::NextStep& step) {
                if (auto* cure = std::get_if<Finding::Cure>(&step.action)) {
                    cure->cures = finding.kind;
                }
            };
            if (finding.nextStep) {
                mark(*finding.nextStep);
            }
            std::ranges::for_each(finding.laterCures, mark);
        }
    }

    // A cause without failures is left out beside one that cost ten times as much.
    void dropMinorCauses() {
        Duration mostLost{};
        for (const Finding& finding : findings_) {
            mostLost = std::max(mostLost, finding.lostTime);
        }
        std::erase_if(findings_, [&](const Finding& each) {
            const int times = each.kind == FindingKind::CheckpointStall ? 4 : 10;
            return each.failures == 0 && each.lostTime > 0s && each.lostTime * times < mostLost;
        });
        // A scan misses the cache whether or not commits empty it.
        const auto slow = std::ranges::find(findings_, FindingKind::SlowStatement, &Finding::kind);
        if (slow != findings_.end() && slow->showing) {
            std::erase_if(findings_, [group = slow->showing->group](const Finding& each) {
                return each.kind == FindingKind::CacheReset && each.showing->group == group;
            });
        }
    }

    void rank() {
        // A slow read that pins the WAL does its greater harm there.
        const auto slow = std::ranges::find(findings_, FindingKind::SlowStatement, &Finding::kind);
        const std::string slowest = slow == findings_.end() ? "" : slow->operation;
        const bool asksAboutTheWal = !result_.experiment.headlineMetric().field;
        std::ranges::stable_sort(findings_, {}, [&](const Finding& each) {
            const bool answers =
                (asksAboutTheWal && (each.kind == FindingKind::PinnedWal || each.kind == FindingKind::WalGrowing)) ||
                (each.kind == FindingKind::PinnedWal && !each.operation.empty() && each.operation == slowest);
            return std::tuple(!isCause(each.kind), -each.failures, !answers, -each.lostTime, each.kind);
        });
    }

    const Result& result_;
    const CellResult& cell_;
    CellEvidence evidence_;
    std::vector<Finding> findings_;
};

} // namespace

std::string_view idOf(FindingKind kind) {
    using enum FindingKind;
    static constexpr EnumNames<FindingKind> ids{{TrialPaused, "trial-paused"},
                                                {MachineBusy, "machine-busy"},
                                                {NoRows, "no-rows"},
                                                {MemoryFilesystem, "memory-filesystem"},
                                                {PragmaNotApplied, "pragma-not-applied"},
                                                {SetAside, "set-aside"},
                                                {OsCacheNotHonoured, "os-cache-not-honoured"},
                                                {DiskLimitReached, "disk-limit-reached"},
                                                {CountNotReached, "count-not-reached"},
                                                {NotSteady, "not-steady"},
                                                {DiskNotModelled, "disk-not-modelled"},
                                                {FixOutcome, "fix-outcome"},
                                                {OperationFailed, "operation-failed"},
                                                {LongWriteLock, "long-write-lock"},
                                                {LongReadLock, "long-read-lock"},
                                                {BusyWriteLock, "busy-write-lock"},
                                                {SharedByWriters, "several-writers"},
                                                {NotVisible, "not-visible"},
                                                {LockTimeout, "lock-timeout"},
                                                {NoTimeout, "no-timeout"},
                                                {SlowStatement, "slow-statement"},
                                                {ScriptFailed, "script-failed"},
                                                {SharedCacheLocked, "shared-cache-locked"},
                                                {PoolWait, "pool-wait"},
                                                {BusyUpgrade, "busy-upgrade"},
                                                {StarvedWorker, "starved-worker"},
                                                {SyncBound, "sync-bound"},
                                                {PinnedWal, "pinned-wal"},
                                                {CacheReset, "cache-reset"},
                                                {ReconnectCost, "reconnect-cost"},
                                                {CheckpointStall, "checkpoint-stall"},
                                                {PublishedDiffers, "published-differs"},
                                                {MoreThreadsThanCores, "more-threads-than-cores"},
                                                {Noisy, "noisy"},
                                                {WalResetBug, "wal-reset-bug"},
                                                {WalGrowing, "wal-growing"},
                                                {RateNotReached, "rate-not-reached"},
                                                {TrialShorterThanWait, "trial-shorter-than-wait"},
                                                {FewOperations, "few-operations"},
                                                {DurabilityDiffers, "durability-differs"}};
    return ids[kind];
}

void Finding::offer(const std::vector<std::optional<NextStep>>& cures) {
    for (const std::optional<NextStep>& cure : cures) {
        if (cure && !nextStep) {
            nextStep = cure;
        } else if (cure && cure != nextStep) {
            addIfNew(laterCures, *cure);
        }
    }
}

Finding findingOf(const Doubt& doubt) {
    static constexpr EnumTable<Doubt::Kind, FindingKind> kinds{{Doubt::Kind::TrialPaused, FindingKind::TrialPaused},
                                                               {Doubt::Kind::MachineBusy, FindingKind::MachineBusy},
                                                               {Doubt::Kind::NoRows, FindingKind::NoRows},
                                                               {Doubt::Kind::NotSteady, FindingKind::NotSteady}};
    static constexpr EnumNames<Doubt::Kind> summaries{
        {Doubt::Kind::TrialPaused, "The figures include the pause"},
        {Doubt::Kind::MachineBusy, "The figures may be too low"},
        {Doubt::Kind::NoRows, "The figures may be far too good"},
        {Doubt::Kind::NotSteady, "A longer trial would give other figures"}};
    return {.kind = kinds[doubt.kind],
            .title = capitalised(doubt.clause),
            .summary = summaries[doubt.kind],
            .evidence = doubt.measurement + " " + doubt.meaning,
            .weight = doubt.weight,
            .mergeKey = doubt.kind == Doubt::Kind::NoRows ? doubt.group + "." + doubt.operation : ""};
}

std::vector<Finding> findingsOf(const Result& result, const CellResult& cell) {
    if (cell.counted().empty()) {
        return {};
    }
    return cell.watch ? findingsOfWatch(result) : FindingCollector(result, cell).collect();
}

} // namespace pragmascope
