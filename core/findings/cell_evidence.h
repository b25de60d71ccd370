#pragma once

// Findings that name a cause. docs/causes.md has their thresholds.

#include "core/findings/findings.h"

namespace pragmascope {

/// SQLite's default for wal_autocheckpoint.
constexpr std::int64_t usualCheckpointFrames = 1000;

/// A cell that has figures, as the finders of causes see it.
class CellEvidence {
public:
    struct Group {
        std::size_t index;
        const GroupSpec& spec;
        GroupFigures figures;
        ProbeTally seen; ///< All zero if the probe was off, which then gives no finding.

        Key key(std::string_view setting) const { return Key::of(Section::Group, setting, spec.name); }
        Key pragma(std::string_view name) const { return Key::of(Section::Pragmas, name, spec.name); }
        Metric metric(std::string_view field) const { return {spec.name, &fieldNamed(field)}; }
        double shareOf(TimeUse use) const { return seen.time.shareOf(use); }
        /// How many of its connections can write at the same time.
        int writers() const { return spec.connection == ConnectionMode::QueuedWrites ? 1 : spec.threads; }
        /// How many can write or checkpoint at the same time. Checkpoints do not go through the queue.
        int connections() const { return spec.does(Activity::Checkpoint) ? spec.threads : writers(); }
    };

    CellEvidence(const Result& itsResult, const CellResult& itsCell);

    bool inWalMode() const { return cell.effective(0, "journal_mode") == Value("wal"); }
    /// The one for which a count is highest, or null if it is zero for all.
    const Group* leaderIn(ProbeCount count, const Group* except = nullptr) const;
    std::int64_t total(ProbeCount count) const;
    /// In frames. Zero for a group that does not write.
    std::int64_t autoCheckpointOf(const Group& group) const;

    using FindingRule = std::optional<Finding> (*)(const CellEvidence&, const Group&);
    /// Adds what each look finds in each working group.
    void applyToEachGroup(std::initializer_list<FindingRule> looks, std::vector<Finding>& findings) const;
    /// Empty if the cell already has that value, or the result is that very test.
    std::optional<Finding::NextStep> cure(const Key& key, const Value& value, const Metric& metric,
                                          const std::optional<Assignment>& andAlso = {}) const;

    const Result& result;
    const CellResult& cell;
    std::vector<Group> working; ///< Those that are not idle.
};

/// busy-upgrade, starved-worker and sync-bound.
void findCausesInLocks(const CellEvidence& cellEvidence, std::vector<Finding>& findings);
/// pinned-wal, checkpoint-stall and wal-reset-bug.
void findCausesInTheWal(const CellEvidence& cellEvidence, std::vector<Finding>& findings);
/// cache-reset and reconnect-cost.
void findCausesInCaches(const CellEvidence& cellEvidence, std::vector<Finding>& findings);

/// `version` is such as "3.40.1". False for one that cannot be read.
bool hasWalResetBug(std::string_view version);

} // namespace pragmascope
