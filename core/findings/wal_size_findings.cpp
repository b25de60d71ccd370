// The rules about a WAL that is large for the run's own settings.

#include "core/experiment/checkpointer.h"
#include "core/findings/cell_evidence.h"
#include "core/findings/cure.h"
#include "core/support/format.h"
#include "core/support/spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr auto addedCheckpointer = "checkpointer";

class WalSizeExplainer {
public:
    explicit WalSizeExplainer(const CellEvidence& evidence)
        : evidence_(evidence), trial_(**std::ranges::max_element(evidence.trials, {}, &TrialRecord::walPeakBytes)),
          pageBytes_(evidence.cell.effectiveNumber(0, "page_size")) {
        for (const CellEvidence::Group& group : evidence.working) {
            checkpointPages_ = std::max(checkpointPages_, evidence.autoCheckpointOf(group));
            writers_ += group.spec.does(Activity::Write) ? group.writers() : 0;
            hasReaders_ = hasReaders_ || group.spec.does(Activity::Read);
            hasCheckpointer_ = hasCheckpointer_ || group.spec.does(Activity::Checkpoint);
        }
        dueBytes_ = (checkpointPages_ > 0 ? checkpointPages_ : usualCheckpointFrames) * pageBytes_;
    }

    void explain(std::vector<Finding>& findings) const {
        const std::int64_t peak = trial_.walPeakBytes;
        std::optional<Finding> size = peak > 2 * dueBytes_ ? largeTransaction() : std::nullopt;
        const std::optional<Finding> pinned = peak >= 4 * dueBytes_ && !size ? pinnedWal() : std::nullopt;
        if (!size && peak > 2 * dueBytes_) {
            size = growth(!pinned && peak >= 4 * dueBytes_);
        }
        if (const std::int64_t limit = evidence_.cell.effectiveNumber(0, "journal_size_limit");
            !size && !pinned && limit > 0 && peak >= 4 * limit) {
            size = beyondTheLimit(limit);
        }
        for (const std::optional<Finding>& each : {pinned, size}) {
            if (each) {
                findings.push_back(*each);
            }
        }
    }

private:
    Finding findingOfKind(FindingKind kind, std::string summary, std::string evidence) const {
        return {kind,
                "The WAL grew to " + formatBytes(trial_.walPeakBytes),
                std::move(summary),
                std::move(evidence),
                std::nullopt,
                static_cast<double>(trial_.walPeakBytes)};
    }

    std::optional<Finding::NextStep> checkpointerCure() const {
        const Experiment& experiment = evidence_.result.experiment;
        if (hasCheckpointer_ || evidence_.cell.spec.replica != Replica::Off ||
            std::ranges::count(experiment.groups, addedCheckpointer) > 0 ||
            std::ranges::count(experiment.operations, addedCheckpointer, &OperationSpec::name) > 0) {
            return std::nullopt;
        }
        const Finding::Cure cure{
            .cell = static_cast<std::size_t>(&evidence_.cell - evidence_.result.cells.data()),
            .change = {Key::of(Section::Group, "rate", addedCheckpointer), 1 / toSeconds(checkpointerInterval)},
            .andAlso = Assignment{Key::of(Section::Pragmas, "wal_autocheckpoint"), autoCheckpointBesideACheckpointer},
            .addsCheckpointer = true};
        return stepThatTries(cure);
    }

    std::optional<Finding> largeTransaction() const {
        const auto& statements = evidence_.attribution.statements;
        const auto largest =
            std::ranges::max_element(statements, {}, [](const auto& each) { return each.second.mostFrames; });
        if (largest == statements.end() || largest->second.mostFrames * pageBytes_ * 3 < trial_.walPeakBytes) {
            return std::nullopt;
        }
        const std::string writer = evidence_.named(largest->first);
        Finding finding = findingOfKind(
            FindingKind::WalGrowing, "For one transaction of " + writer,
            fmt::format("One transaction of {} wrote {}, and none of it can be checkpointed before it "
                        "commits. Only smaller transactions keep the WAL "
                        "smaller. The file keeps its size afterwards, unless journal_size_limit is set.",
                        writer, formatBytes(std::min(largest->second.mostFrames * pageBytes_, trial_.walPeakBytes))));
        finding.operation = evidence_.names.operationAt(largest->first).name;
        return finding;
    }

    std::optional<Blocker> mainPinner() const {
        std::map<Blocker, std::int64_t> pins;
        for (const auto& [conflict, harm] : evidence_.attribution.conflicts) {
            if (harm.pins > 0) {
                pins[conflict.holder] += harm.pins;
            }
        }
        return pins.empty() ? std::nullopt : std::optional(std::ranges::max_element(pins, {}, [](const auto& each) {
                                                               return each.second;
                                                           })->first);
    }

    std::optional<Finding> pinnedWal() const {
        const std::optional<Blocker> pinner = mainPinner();
        const std::int64_t checkpoints = evidence_.total(ProbeCount::Checkpoints);
        const std::int64_t held = std::min(evidence_.total(ProbeCount::CheckpointsHeldBack), checkpoints);
        const CellEvidence::Group* group =
            pinner ? &evidence_.groupAt(pinner->site) : evidence_.leaderIn(ProbeCount::CheckpointsHeldBack);
        if (!group || held == 0 || held * 3 < checkpoints) {
            return std::nullopt;
        }
        const StatementTally whole = pinner ? evidence_.wholeOperationAt(pinner->site) : StatementTally();
        const Duration snapshot = (whole.busyTime() + whole.time[Doing::Idle]) /
                                  std::max<std::int64_t>(whole.counts[StatementCount::Runs], 1);
        const bool holdsLong = snapshot >= 20ms;
        const std::string who =
            holdsLong ? fmt::format("{} kept each snapshot open for {}, mostly {}", evidence_.named(pinner->site),
                                    formatDuration(snapshot), describe(pinner->doing))
                      : fmt::format("Some connection of {} always had a snapshot open", group->named());
        const std::int64_t restarts = evidence_.total(ProbeCount::WalRestarts);
        Finding finding = findingOfKind(
            FindingKind::PinnedWal,
            (holdsLong ? evidence_.named(pinner->site) : capitalised(group->named())) + " kept it from restarting",
            fmt::format("{}, and a checkpoint cannot pass an open snapshot. So {} of {} could not finish, and the WAL "
                        "{}. It is due to restart at {}.",
                        who, formatCount(held), formatCount(checkpoints, "checkpoint"),
                        restarts == 0 ? "never restarted" : "restarted only " + formatTimes(restarts),
                        formatBytes(dueBytes_)));
        finding.showing = {CauseView::Wal, group->index};
        finding.operation = pinner ? evidence_.names.operationAt(pinner->site).name : "";
        if (const TransactionShape& shape = group->spec.transaction; holdsLong && pinner->doing == Doing::Idle) {
            finding.offer({evidence_.cure(group->key(shape.hold > shape.pause ? "hold" : "pause"), Duration(0s), {})});
        } else if (holdsLong) {
            finding.offer(evidence_.curesOfStatement(pinner->site, {}));
        }
        finding.offer({checkpointerCure(), group->writers() > 1 && !group->spec.does(Activity::Read)
                                               ? evidence_.cureByQueueing(*group, {})
                                               : std::nullopt});
        return finding;
    }

    // Returns bytes a second towards the end. Live play's truncations hide the growth, so it is read up to the first.
    std::int64_t finalGrowth() const {
        if (trial_.points.size() < 2) {
            return 0;
        }
        const Duration until = trial_.truncations.empty() ? trial_.measured : trial_.truncations.front().at;
        const auto count = std::max<std::ptrdiff_t>(1, std::ranges::upper_bound(trial_.points, until, {}, &Point::end) -
                                                           trial_.points.begin());
        const Point& last = trial_.points[count - 1];
        const Point& middle =
            *std::ranges::lower_bound(trial_.points, last.end - std::min<Duration>(last.end / 2, 2s), {}, &Point::end);
        const std::int64_t grown = last.walBytes - middle.walBytes;
        return grown <= dueBytes_ / 10
                   ? 0
                   : static_cast<std::int64_t>(static_cast<double>(grown) / toSeconds(last.end - middle.end));
    }

    std::string whyItDidNotRestart() const {
        if (evidence_.cell.spec.replica != Replica::Off) {
            return "Litestream holds a read transaction, so the WAL restarts only at Litestream's own checkpoints.";
        }
        if (checkpointPages_ == 0) {
            return hasCheckpointer_ ? "Auto-checkpoint is off, and the checkpoints that ran did not keep the WAL small."
                                    : "Auto-checkpoint is off, so the WAL never restarts.";
        }
        const std::string due = "The WAL should start again from its beginning near " + formatBytes(dueBytes_);
        if (hasReaders_) {
            return due + ". That takes a moment in which no connection is reading the WAL" +
                   (writers_ > 1 ? ", and no other writer has committed since the checkpoint began." : ".");
        }
        return due + (writers_ > 1 ? ". That takes a checkpoint that catches up, but the other writers kept committing "
                                     "during each checkpoint."
                                   : ", but a transaction cannot be checkpointed before it commits.");
    }

    std::optional<Finding> growth(bool evenIfItHasStopped) const {
        const std::int64_t rate = finalGrowth();
        if (rate == 0 && !evenIfItHasStopped) {
            return std::nullopt;
        }
        Finding finding =
            findingOfKind(FindingKind::WalGrowing, "Several times its checkpoint size", whyItDidNotRestart());
        if (rate > 0) {
            finding.title = "The WAL kept growing, to " + formatBytes(trial_.walPeakBytes);
            finding.summary = "By " + formatBytes(rate) + " a second";
            finding.evidence = fmt::format("Towards the end of the trial, the WAL grew by {} a second. {}",
                                           formatBytes(rate), finding.evidence);
        }
        const bool neverCheckpoints =
            checkpointPages_ == 0 && !hasCheckpointer_ && evidence_.cell.spec.replica == Replica::Off;
        finding.offer({neverCheckpoints
                           ? evidence_.cure(Key::of(Section::Pragmas, "wal_autocheckpoint"), usualCheckpointFrames, {})
                           : std::nullopt,
                       checkpointerCure()});
        return finding;
    }

    Finding beyondTheLimit(std::int64_t limit) const {
        Finding finding =
            findingOfKind(FindingKind::WalGrowing, "Beyond its journal_size_limit",
                          fmt::format("The journal_size_limit of {} caps nothing: it only trims the file when the WAL "
                                      "restarts. That takes a checkpoint, which is not due before {}.",
                                      formatBytes(limit), formatBytes(dueBytes_)));
        finding.offer({evidence_.cure(Key::of(Section::Pragmas, "wal_autocheckpoint"),
                                      std::max<std::int64_t>(limit / std::max<std::int64_t>(pageBytes_, 1), 1), {})});
        return finding;
    }

    const CellEvidence& evidence_;
    const TrialRecord& trial_; ///< The trial with the largest WAL.
    std::int64_t pageBytes_;
    std::int64_t checkpointPages_ = 0; ///< The largest wal_autocheckpoint of any writer.
    std::int64_t dueBytes_ = 0;
    int writers_ = 0;
    bool hasReaders_ = false;
    bool hasCheckpointer_ = false;
};

} // namespace

void findCausesOfTheWalsSize(const CellEvidence& evidence, std::vector<Finding>& findings) {
    WalSizeExplainer(evidence).explain(findings);
}

} // namespace pragmascope
