// Words each cause of waits and of SQLITE_BUSY, and chooses its cures.

#include "core/findings/lock_causes.h"
#include "core/summaries/captions.h"
#include "core/summaries/probe_summaries.h"
#include "core/support/format.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

using Cures = std::vector<std::optional<Finding::NextStep>>;

constexpr std::int64_t usualTimeout = 5000;

class LockExplainer {
public:
    LockExplainer(const CellEvidence& evidence, const LockCause& cause)
        : evidence_(evidence), cause_(cause), waiters_(evidence.groupAt(cause.waiter)),
          holders_(evidence.groupAt(cause.holder.site)), held_(evidence.wholeOperationAt(cause.holder.site)),
          timeout_(evidence.cell.effectiveNumber(waiters_.index, "busy_timeout")), metric_(metricOfCures()) {}

    std::optional<Finding> explain() const {
        if (!didHarm()) {
            return std::nullopt;
        }
        Finding finding = findingOfTheRefusal();
        finding.evidence = joined(std::array{finding.evidence, describeRarerCodes()}, " ");
        finding.failures = cause_.harm.failures;
        finding.lostTime = cause_.harm.waited;
        finding.weight = static_cast<double>(finding.failures) + toSeconds(finding.lostTime) / 1e6;
        finding.mergeKey = cause_.holdsLong ? finding.operation : "";
        if (cause_.holder.wasSeen()) {
            finding.showing = {cause_.holdsLong ? CauseView::Statements : CauseView::Blocking, waiters_.index};
        }
        return finding;
    }

private:
    Metric metricOfCures() const {
        if (cause_.harm.failures > 0) {
            return waiters_.metric("failed");
        }
        return waiters_.metric(waiters_.spec.pace.rate || amongThemselves() ? "max_ms" : "ops_per_s");
    }

    Finding findingOfTheRefusal() const {
        if (cause_.refusal == Refusal::AtOnce) {
            return busyUpgrade();
        }
        return cause_.refusal == Refusal::NoTimeout ? noTimeout() : heldLock();
    }

    // Two writers always meet now and then. That is harm once somebody would notice a wait, or waits fill the time.
    bool didHarm() const {
        const Harm& harm = cause_.harm;
        const Tally& tally = waiters_.figures.tally;
        if (harm.failures > 0 || (cause_.refusal == Refusal::AtOnce && harm.retries * 100 > tally.successes)) {
            return true;
        }
        const double workersWaiting = toSeconds(harm.waited) / toSeconds(evidence_.cell.measured());
        const bool isMuchOfTheTime =
            workersWaiting >= 0.1 * waiters_.spec.workers() || harm.waited >= 5ms * tally.successes;
        return (workersWaiting >= 0.2 && isMuchOfTheTime) || (cause_.holdsLong && harm.longestWait >= 100ms) ||
               harm.longestWait >= 1s;
    }

    bool amongThemselves() const { return cause_.holder.wasSeen() && &waiters_ == &holders_ && !cause_.holdsLong; }

    // Returns words such as "33% of the writes of “note”".
    std::string shareOfTheWaiter(std::int64_t count) const {
        const std::string& name = evidence_.names.operationAt(cause_.waiter).name;
        const std::optional<GroupFigures> own = evidence_.cell.figures(waiters_.index, name);
        const std::int64_t all = own ? own->tally.successes + own->tally.errors()
                                     : evidence_.wholeOperationAt(cause_.waiter).counts[StatementCount::Runs] + count;
        const bool reads = evidence_.names.operationAt(cause_.waiter).activity == Activity::Read;
        return fmt::format("{} of the {} of {}",
                           formatShare(static_cast<double>(count) / static_cast<double>(std::max(all, count))),
                           reads ? "reads" : "writes", evidence_.named(cause_.waiter));
    }

    std::string describeOtherFailures() const {
        const std::int64_t others = cause_.harm.failures - cause_.toThatWaiter.failures;
        return others > 0 ? fmt::format(" So did {}.", formatCount(others, "other operation")) : "";
    }

    std::string describeRarerCodes() const {
        std::vector<std::string> sentences;
        for (const Failures& kind : waiters_.figures.tally.failures) {
            const bool belongs = (kind.code == "SQLITE_BUSY_SNAPSHOT") == (cause_.refusal == Refusal::AtOnce);
            if (cause_.harm.failures > 0 && belongs && kind.code.starts_with("SQLITE_BUSY_")) {
                addIfNew(sentences, fmt::format("Some failed with {}. {}", kind.code, meaningOf(kind.code)));
            }
        }
        return joined(sentences, " ");
    }

    Finding busyUpgrade() const {
        const bool absorbed = cause_.harm.failures == 0;
        const std::string rival = cause_.holder.wasSeen()
                                      ? "another connection, most often in " + evidence_.named(cause_.holder.site) + ","
                                      : "another connection";
        Finding finding{FindingKind::BusyUpgrade,
                        fmt::format("SQLite made {} fail without waiting", evidence_.named(cause_.waiter)),
                        "No busy timeout can help",
                        fmt::format("{} read first and then tried to write, after {} had begun writing.{} SQLite fails "
                                    "such a transaction at once, whatever the busy timeout.{}",
                                    absorbed ? formatCount(cause_.harm.retries, "attempt")
                                             : capitalised(shareOfTheWaiter(cause_.toThatWaiter.failures)),
                                    rival, describeOtherFailures(),
                                    absorbed ? " Retries got them through in the end." : ""),
                        std::nullopt};
        finding.operation = evidence_.names.operationAt(cause_.waiter).name;
        // BEGIN IMMEDIATE waits its turn only if it is allowed to wait.
        const auto timeout =
            timeout_ > 0ms ? std::nullopt : std::optional(Assignment{waiters_.pragma("busy_timeout"), usualTimeout});
        finding.offer({evidence_.cure(waiters_.key("begin"), "immediate",
                                      absorbed ? waiters_.metric("retries") : metric_, timeout)});
        return finding;
    }

    Finding noTimeout() const {
        const bool absorbed = cause_.harm.failures == 0;
        Finding finding{
            FindingKind::NoTimeout,
            fmt::format("With no busy timeout, {} {} whenever a lock was taken", waiters_.named(),
                        absorbed ? "had to retry" : "failed"),
            absorbed ? formatCount(cause_.harm.retries) + " times" : formatCount(cause_.harm.failures, "failure"),
            fmt::format(
                "{} met a lock and gave up at once.{} {} SQLite waits only if busy_timeout is set, on each connection.",
                absorbed ? formatCount(cause_.harm.retries, "attempt")
                         : capitalised(shareOfTheWaiter(cause_.toThatWaiter.failures)),
                describeOtherFailures(),
                cause_.holder.wasSeen()
                    ? fmt::format("The holder was most often {}, {}.", evidence_.named(cause_.holder.site),
                                  describe(cause_.holder.doing))
                    : describeUnseenHolder()),
            std::nullopt};
        finding.operation = cause_.holder.wasSeen() ? evidence_.names.operationAt(cause_.holder.site).name : "";
        finding.offer({evidence_.cure(timeoutKey(), usualTimeout, metric_), walCure()});
        return finding;
    }

    std::string describeUnseenHolder() const {
        return evidence_.attribution.statements.empty()
                   ? "Who held the lock is unknown, since this case has no record of its statements."
                   : "Who held the lock is unknown, since it was free again too soon.";
    }

    Duration holdLength() const {
        const Duration mean = (held_.busyTime() + held_.time[Doing::Idle]) /
                              std::max<std::int64_t>(held_.counts[StatementCount::Runs], 1);
        return cause_.isAReadLock() || held_.longestHold == 0s ? mean : held_.longestHold;
    }

    FindingKind kindOfWait() const {
        if (cause_.harm.failures > 0) {
            return FindingKind::LockTimeout;
        }
        if (cause_.holder.wasSeen() && (cause_.holder.doing == Doing::Checkpointing || holderCheckpoints())) {
            return FindingKind::CheckpointStall;
        }
        return cause_.holdsLong && cause_.holder.doing == Doing::Running ? FindingKind::SlowStatement
                                                                         : FindingKind::StarvedWorker;
    }

    bool holderCheckpoints() const {
        return evidence_.names.operationAt(cause_.holder.site).activity == Activity::Checkpoint;
    }

    Finding heldLock() const {
        const bool failed = cause_.harm.failures > 0;
        const std::string victim = evidence_.named(cause_.waiter);
        const std::string lock = cause_.isAReadLock() ? "a read lock" : "the write lock";
        const std::string harm =
            failed ? shareOfTheWaiter(cause_.toThatWaiter.failures) + " timed out"
                   : fmt::format("{} waited for up to {}", victim, formatDuration(cause_.toThatWaiter.longestWait));
        Finding finding{kindOfWait(),
                        {},
                        failed ? formatCount(cause_.harm.failures, "failure")
                               : formatDuration(cause_.harm.waited) + " of waiting in all",
                        {},
                        std::nullopt};
        const std::string timeout =
            failed
                ? fmt::format("The busy timeout is {}.{}", formatDuration(timeout_),
                              cause_.harm.failures > cause_.toThatWaiter.failures
                                  ? fmt::format(" In all, {} failed.", formatCount(cause_.harm.failures, "operation"))
                                  : "")
                : "";
        if (!cause_.holder.wasSeen()) {
            finding.title = failed ? capitalised(harm) + " on a lock" : victim + " waited for a lock";
            finding.evidence = joined(std::array{describeUnseenHolder(), timeout}, " ");
            finding.offer({walCure(), timeoutCure()});
            return finding;
        }
        finding.operation = evidence_.names.operationAt(cause_.holder.site).name;
        if (cause_.holdsLong) {
            finding.title = fmt::format("{} held {} for {}, and {} behind it", evidence_.named(cause_.holder.site),
                                        lock, formatDuration(holdLength()), harm);
            finding.evidence = joined(std::array{describeLongHold(), describeTheMode(), timeout}, " ");
            finding.offer(curesOfALongHold());
        } else {
            finding.title =
                amongThemselves()
                    ? fmt::format("The connections of {} kept each other from {}, and {}", waiters_.named(),
                                  cause_.isAReadLock() ? "committing" : "the lock", harm)
                    : fmt::format("{} kept taking {}, and {}", evidence_.named(cause_.holder.site), lock, harm);
            finding.evidence = joined(std::array{describeShortHolds(), describeTheMode(), timeout}, " ");
            finding.offer(curesOfShortHolds());
        }
        return finding;
    }

    std::string describeLongHold() const {
        const Site& site = cause_.holder.site;
        const std::string verb = evidence_.names.verbAt(site);
        if (holderCheckpoints()) {
            return "Such a checkpoint holds the write lock, also while it waits for readers.";
        }
        if (cause_.holder.doing == Doing::Idle) {
            return fmt::format("For most of that time it was idle in its transaction, after its {}.", verb);
        }
        if (cause_.holder.doing != Doing::Running) {
            return fmt::format("For most of that time it was {}, in its {}.", describe(cause_.holder.doing), verb);
        }
        if (verb.starts_with("CREATE INDEX") || verb == "VACUUM") {
            return fmt::format(
                "Its {} keeps the lock from start to finish, and cannot be split. Run it at a quiet time.", verb);
        }
        const StatementTally tally = evidence_.statementAt(site);
        const std::string work = describeWork(evidence_.names, site, tally);
        const bool hasCure = !setupsThatMayHelp(evidence_.names, site, tally).empty();
        return (work.empty() ? fmt::format("For most of that time it was running its {}.", verb) : work) +
               (hasCure ? ""
                        : " No index was found for it. What is left is a rewrite, such as doing the work in smaller "
                          "transactions.");
    }

    std::string describeShortHolds() const {
        std::string waits = fmt::format("{} spent {} of the time waiting for a lock.", capitalised(waiters_.named()),
                                        formatShare(waiters_.shareOf(TimeUse::LockWait)));
        if (locksExclusively()) {
            return waits + " With locking_mode = exclusive, a connection never gives its lock back.";
        }
        if (cause_.isAReadLock()) {
            return waits;
        }
        std::string text = fmt::format("{} {} held the write lock for {} of the time, mostly while the holder was {}.",
                                       waits, capitalised(holders_.named()),
                                       formatShare(writeLockShareOf(holders_.figures)), describe(cause_.holder.doing));
        if (const std::vector<WorkerCount>& workers = waiters_.figures.workers;
            amongThemselves() && workers.size() > 1) {
            const auto [fewest, most] = std::ranges::minmax(workers, {}, &WorkerCount::commits);
            text += fmt::format(" The unluckiest thread made {}, and the luckiest {}.",
                                formatCount(fewest.commits, "commit"), formatCount(most.commits));
        }
        if (cause_.holder.doing == Doing::Running) {
            text = joined(std::array{text, describeWork(evidence_.names, cause_.holder.site,
                                                        evidence_.statementAt(cause_.holder.site))},
                          " ");
        }
        return text +
               " Waiters keep no queue: each sleeps, and gets the lock only if it is free at the moment of waking.";
    }

    bool locksExclusively() const {
        return evidence_.cell.effective(holders_.index, "locking_mode") == Value("exclusive");
    }

    bool isShutOutByTheMode() const {
        return !evidence_.inWalMode() &&
               (cause_.isAReadLock() || evidence_.names.operationAt(cause_.waiter).activity == Activity::Read);
    }

    std::string describeTheMode() const {
        return !isShutOutByTheMode()
                   ? ""
                   : std::string("Outside WAL mode, reads and commits shut each other out.") +
                         (cause_.throughAnotherWaiter ? " While a commit waits for readers, no new reader may begin."
                                                      : "");
    }

    // A pragma that the groups share is changed for all of them, as it would be in an application.
    Key timeoutKey() const {
        const Key own = waiters_.pragma("busy_timeout");
        const Key shared = Key::of(Section::Pragmas, "busy_timeout");
        return evidence_.cell.cell.settings[own] == evidence_.cell.cell.settings[shared] &&
                       !evidence_.cell.cell.settings.has(own) && !evidence_.cell.cell.settings.has(*own.parent())
                   ? shared
                   : own;
    }

    std::optional<Finding::NextStep> walCure() const {
        return evidence_.inWalMode() ? std::nullopt
                                     : evidence_.cure(Key::of(Section::Pragmas, "journal_mode"), "wal", metric_);
    }

    std::optional<Finding::NextStep> timeoutCure() const {
        const std::int64_t longer = std::max(
            {usualTimeout, std::chrono::ceil<std::chrono::seconds>(2 * holdLength()) / 1ms, 6 * timeout_.count()});
        return cause_.harm.failures > 0 && longer <= 60'000 ? evidence_.cure(timeoutKey(), longer, metric_)
                                                            : std::nullopt;
    }

    Cures curesOfWhatTheHolderDid() const {
        const TransactionShape& shape = holders_.spec.transaction;
        if (locksExclusively()) {
            return {evidence_.cure(holders_.pragma("locking_mode"), "normal", metric_,
                                   Assignment{waiters_.pragma("locking_mode"), "normal"})};
        }
        if (holderCheckpoints()) {
            return {evidence_.cure(holders_.pragma("busy_timeout"), std::int64_t{5}, metric_)};
        }
        Cures cures =
            cause_.holder.doing == Doing::Running ? evidence_.curesOfStatement(cause_.holder.site, metric_) : Cures();
        if (isShutOutByTheMode() || cause_.holder.doing == Doing::Syncing) {
            cures.insert(cause_.holdsLong && !cause_.isAReadLock() ? cures.end() : cures.begin(), walCure());
        }
        if (cause_.holder.doing == Doing::Idle && shape.hold + shape.pause > 0s) {
            cures.push_back(
                evidence_.cure(holders_.key(shape.hold > shape.pause ? "hold" : "pause"), Duration(0s), metric_));
        }
        if (cause_.holder.doing == Doing::Syncing && evidence_.inWalMode()) {
            cures.push_back(evidence_.cure(holders_.pragma("synchronous"), "normal", metric_));
        }
        return cures;
    }

    // A waiter that has slept for long wakes every 100 ms, so a shorter gap can pass it by.
    std::optional<Finding::NextStep> gapCure() const {
        const bool isNeverFree =
            writeLockShareOf(holders_.figures) >= 0.8 && !holders_.spec.runsOnce() && &holders_ != &waiters_;
        return isNeverFree && holders_.spec.pace.gap < 100ms
                   ? evidence_.cure(holders_.key("gap"), Duration(100ms), metric_)
                   : std::nullopt;
    }

    Cures curesOfALongHold() const {
        Cures cures = curesOfWhatTheHolderDid();
        cures.insert(cures.end(), {gapCure(), timeoutCure()});
        return cures;
    }

    Cures curesOfShortHolds() const {
        Cures cures = curesOfWhatTheHolderDid();
        cures.push_back(gapCure());
        // Trying more often helps only where the lock is free now and then, or where the waiters are its holders too.
        if (amongThemselves() || writeLockShareOf(holders_.figures) < 0.8) {
            cures.push_back(evidence_.cure(waiters_.key("busy_handler"), "fixed", metric_));
        }
        if (amongThemselves()) {
            cures.push_back(evidence_.cureByQueueing(waiters_, metric_));
        }
        cures.insert(timeout_ < 1s ? cures.begin() : cures.end(), timeoutCure());
        return cures;
    }

    const CellEvidence& evidence_;
    const LockCause& cause_;
    const CellEvidence::Group& waiters_;
    const CellEvidence::Group& holders_;
    StatementTally held_; ///< The holder's whole operation.
    std::chrono::milliseconds timeout_;
    Metric metric_; ///< The figure that a cure should move.
};

} // namespace

void findCausesInLocks(const CellEvidence& evidence, std::vector<Finding>& findings) {
    for (const LockCause& cause : evidence.working.empty() ? std::vector<LockCause>() : lockCausesOf(evidence)) {
        if (std::optional<Finding> finding = LockExplainer(evidence, cause).explain()) {
            findings.push_back(std::move(*finding));
        }
    }
}

} // namespace pragmascope
