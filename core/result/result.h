#pragma once

#include "core/experiment/cell.h"
#include "core/result/chart_choices.h"
#include "core/result/statistics.h"
#include "core/result/timestamp.h"
#include "core/result/trial_record.h"
#include "core/result/watch_record.h"

namespace pragmascope {

/// A cell and its trials. Figures come from completed trials only, except in live play, which has no other kind.
struct CellResult {
    Cell cell;
    TrialSpec spec;
    Status status = Status::Pending;
    std::vector<TrialRecord> trials;
    std::optional<WatchRecord> watch{}; ///< Only the one cell of a watch has this.

    /// Lists the trials whose figures count.
    std::vector<const TrialRecord*> counted() const;
    /// Counts are totals, the rate is the median, and percentiles come from the merged histograms.
    /// With `operation`, only that part of the group's mix; empty if it has none of that name.
    std::optional<GroupFigures> figures(std::size_t group, std::string_view operation = {}) const;
    /// Returns the WAL's largest size over the rounds. Only SQLite's WAL is watched.
    std::optional<std::int64_t> walBytes(WalSize size = WalSize::Peak) const;
    /// Returns the report of the latest trial that has one, or null.
    const EngineReport* engineReport() const;
    /// Sums the measured time of the trials that count.
    Duration measured() const;
    bool reachedDiskLimit() const;
    /// Lists the trials that count although they were spoiled.
    std::vector<const TrialRecord*> spoiled() const;
    /// A cell on another engine cannot have the fields about SQLITE_BUSY.
    bool canHave(const Field& field) const { return spec.onSqlite() || field.metricKind != MetricKind::Busy; }
    /// Returns a word or two to show beside the label, such as "failed" or "machine busy". An ordinary cell has none.
    std::string_view remark() const;
    /// Returns each check with its counts summed over the rounds.
    std::vector<Check> checks() const;
    /// Returns the error of the first trial that failed, or nothing.
    std::string error() const;
    /// Returns what a group's first connection read back for a pragma, or Unset if no trial got that far.
    Value effective(std::size_t group, std::string_view pragma) const;
    /// Returns the value read back for a numeric pragma, or zero if it is unknown.
    std::int64_t effectiveNumber(std::size_t group, std::string_view pragma) const;
};

/// Says whether a closed trial is spoiled, and `run.retakes` of its cell's settings allows measuring it again.
bool needsRetaking(const TrialRecord& trial, const Settings& settings);

enum class Mode {
    Cells, ///< The experiment's cells run round by round.
    Live,  ///< One open-ended trial runs. Each stretch between changes is a cell.
};

/// Everything that running an experiment has produced so far. It belongs to the thread that drives the run.
struct Result {
    Experiment experiment;
    Mode mode = Mode::Cells;
    Status status = Status::Pending;
    std::string error;    ///< The error that ended the whole run, as opposed to one trial.
    bool refused = false; ///< The error lies in what was asked, such as a work folder that cannot be written.
    Environment environment;
    std::vector<CellResult> cells;
    WallTime startedAt{};
    /// A look is a run that ended, or could have, with rounds enough for a verdict. Each was a chance of a false one.
    int looks = 0;
    std::string name{}; ///< The name that the user gave the result, if any.
    std::string note{};
    ChartChoices charts{};

    /// Returns a result in which every cell is pending.
    static Result planned(Experiment experiment);
    /// Returns a watch of the file that has seen nothing yet. A watch is charted as live play is. Its experiment holds
    /// only the file and the title, and cannot be run.
    static Result watching(const std::string& file);

    /// Returns null unless the result is a watch.
    const WatchRecord* watch() const { return cells.size() == 1 && cells[0].watch ? &*cells[0].watch : nullptr; }
    /// Throws InputError for a watch. `purpose` completes "so it cannot be".
    void requireAnExperiment(std::string_view purpose) const;

    /// Adds to `looks` if some cell has rounds enough for a verdict.
    void countALook();
    /// Ends a run: calls `countALook` and `setStatuses`.
    void conclude(Status outcome);
    /// Gives each cell the status that its trials earn, and the result `outcome`, unless a cell's failure worsens that.
    void setStatuses(Status outcome);
    /// Gives the cells other baselines, and the answer another metric if one is given. Throws InputError unless `key`
    /// is varied, and takes that value.
    void compareAlong(const Key& key, const std::optional<Value>& baseline, const std::optional<Metric>& metric = {});

    std::string title() const { return name.empty() ? experiment.titleOfResults() : name; }
    /// Says whether charts draw the cell, which they do unless the user has hidden its series.
    bool isCharted(const CellResult& cell) const { return charts.showsSeries(cell.cell.series); }
    /// The chance of a false verdict that each comparison may now take.
    double risk() const { return riskOfLook(std::max(1, looks + (isOver(status) ? 0 : 1))); }
    /// Counts the rounds that were begun, whether or not they finished.
    int roundsBegun() const;
    std::int64_t cellsWithFigures() const;

    std::size_t groupIndex(const std::string& group) const;
    /// Returns a metric over all the cell's rounds. A WAL size or a loss is that of the worst round.
    std::optional<double> valueOf(const Metric& metric, const CellResult& cell) const;
    /// Returns a metric of a single trial.
    std::optional<double> valueOf(const Metric& metric, const CellResult& cell, const TrialRecord& trial) const;
    const std::string& sqliteVersionOf(const CellResult& cell) const;
    /// Says whether any cell ends in a crash and a restore.
    bool measuresLoss() const;
    /// Lists the run's error and each failed cell's error, each once, as sentences for the user.
    std::vector<std::string> problems() const;
};

} // namespace pragmascope
