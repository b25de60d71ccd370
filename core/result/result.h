#pragma once

#include "core/experiment/cell.h"
#include "core/result/statistics.h"
#include "core/result/timestamp.h"
#include "core/result/trial_record.h"

namespace pragmascope {

/// A cell and its trials. Figures come from completed trials only, except in live play, which has no other kind.
struct CellResult {
    Cell cell;
    TrialSpec spec;
    Status status = Status::Pending;
    std::vector<TrialRecord> trials;

    /// The trials whose figures count.
    std::vector<const TrialRecord*> counted() const;
    /// Counts are totals, the rate is the median, and percentiles come from the merged histograms.
    /// With `operation`, only that part of the group's mix; empty if it has none of that name.
    std::optional<GroupFigures> figures(std::size_t group, std::string_view operation = {}) const;
    /// The largest over the rounds. Only SQLite's is watched.
    std::optional<std::int64_t> walBytes(WalSize size = WalSize::Peak) const;
    /// The latest trial's that has one, or null.
    const EngineReport* engineReport() const;
    /// Over the trials that count.
    Duration measured() const;
    bool reachedDiskLimit() const;
    /// False for what only SQLite has, on another engine.
    bool canHave(const Field& field) const { return spec.onSqlite() || field.metricKind != MetricKind::Busy; }
    /// "cancelled", "failed" or "cut short", for beside its label. Empty for an ordinary cell.
    std::string_view remark() const;
    /// Summed over the rounds.
    std::vector<Check> checks() const;
    /// Why the first trial that failed did, or nothing.
    std::string error() const;
    /// What the first connection of a group reported for a pragma. Unset if no trial got that far.
    Value effective(std::size_t group, std::string_view pragma) const;
    /// The same, for a pragma that is a number. Zero if it is unknown.
    std::int64_t effectiveNumber(std::size_t group, std::string_view pragma) const;
};

enum class Mode {
    Cells, ///< The experiment's cells, round by round.
    Live,  ///< One open-ended trial. Each stretch between changes is a cell.
};

/// Everything that running an experiment has produced so far. It belongs to the thread that drives the run.
struct Result {
    Experiment experiment;
    Mode mode = Mode::Cells;
    Status status = Status::Pending;
    std::string error;    ///< What ended the whole run, as opposed to one trial.
    bool refused = false; ///< The error lies in what was asked, such as a work folder that cannot be written.
    Environment environment;
    std::vector<CellResult> cells;
    WallTime startedAt{};
    /// How often a run has ended with rounds enough for a verdict. Each such look was a chance of a false one.
    int looks = 0;
    std::string name{}; ///< The user's for it, if any.
    std::string note{};

    /// With every cell pending.
    static Result planned(Experiment experiment);

    /// Ends a run: counts the look, and settles.
    void conclude(Status outcome);
    /// Gives each cell the status that its trials earn, and the result `outcome`, unless a cell's failure worsens that.
    void settle(Status outcome);
    /// Gives the cells other baselines. Throws InputError unless `key` is varied, and takes that value.
    void compareAlong(const Key& key, const std::optional<Value>& baseline);

    /// Its name, or else its experiment's title.
    const std::string& title() const { return name.empty() ? experiment.title : name; }
    /// The chance of a false verdict that each comparison may now take.
    double risk() const { return riskOfLook(std::max(1, looks + (isOver(status) ? 0 : 1))); }
    /// Whether or not they were finished.
    int roundsBegun() const;
    std::int64_t cellsWithFigures() const;

    std::size_t groupIndex(const std::string& group) const;
    /// Of a loss, the worst round's.
    std::optional<double> valueOf(const Metric& metric, const CellResult& cell) const;
    /// The same, of a single trial.
    std::optional<double> valueOf(const Metric& metric, const CellResult& cell, const TrialRecord& trial) const;
    /// The version of SQLite that the cell ran on.
    const std::string& sqliteVersionOf(const CellResult& cell) const;
    /// Whether any cell ends in a crash and a restore.
    bool measuresLoss() const;
    /// The run's error and each failed trial's, each once, as sentences for the user.
    std::vector<std::string> problems() const;
};

} // namespace pragmascope
