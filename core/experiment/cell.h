#pragma once

#include "core/experiment/experiment.h"
#include "core/protocol/trial_spec.h"

namespace pragmascope {

/// One combination of the varied settings.
struct Cell {
    std::string label;
    Settings varied;   ///< What sets it apart from the other cells.
    Settings settings; ///< Everything, `varied` included.
    /// Its value's position along the compared axis. Cells of one series share a colour.
    int series = 0;
    /// The cell that differs only in having the compared axis's baseline value. Empty for such a cell itself.
    std::optional<std::size_t> baseline;
};

/// In file order. `experiment` is valid.
std::vector<Cell> cellsOf(const Experiment& experiment);

/// "WAL · 1k/s".
std::string labelOf(const Settings& varied);

/// The varied settings in which `after` differs from `before`: "mmap off".
std::string labelOfChanges(const Cell& before, const Cell& after);

DatasetSpec datasetOf(const Experiment& experiment, const Settings& settings);

/// All that a group could `do` under these settings: the experiment's own operations, then the dataset's.
std::vector<OperationSpec> operationsOf(const Experiment& experiment, const Settings& settings);

/// For each different dataset, a trial that holds every statement to be run on it: what Task::Vet is sent.
std::vector<TrialSpec> trialsToVet(const Experiment& experiment);

/// What the runner is sent. Cells of one `round`, counted from 0, draw the same parameters.
TrialSpec trialOf(const Experiment& experiment, const Settings& settings, int round = 0);

/// For live play: it has no end, and every group works throughout.
TrialSpec liveTrialOf(const Experiment& experiment, const Settings& settings);

/// A pragma as SQLite reported it, in the form that `Settings` holds it in.
Value valueOfPragma(const Pragma& pragma);

/// The published figure for these settings, and who published it.
struct Citation {
    double value;
    std::string source;
};
std::optional<Citation> publishedFigure(const Experiment& experiment, const Settings& settings, const Metric& metric);

} // namespace pragmascope
