#pragma once

// Each section adds its figures to the report, or throws. The headline preset's dataset is already cached.

#include "core/experiment/cell.h"
#include "tests/bench/report.h"

namespace pragmascope::bench {

/// How much is measured.
struct Effort {
    /// A small dataset and few repeats: enough to see that the benchmark works, too little to believe its figures.
    bool quick = false;

    int repeats(int inFull) const { return quick ? 2 : inFull; }
    /// Each is a "KEY=VALUE" for the headline preset, and comes before any of a section's own.
    std::vector<std::string> overrides() const;
    Experiment headline(const std::vector<std::string>& ownOverrides = {}) const;
};

/// Of the experiment's first cell.
TrialSpec firstTrialOf(const Experiment& experiment);

/// A runner against the bare loop, and the bare loop against itself.
void measureReads(const Effort& effort, Report& report);
/// The same, while the window draws the run.
void measureReadsWhileDrawing(const Effort& effort, Report& report);
/// The real program's time to appear, processor time and memory. Needs X11, xdotool and /proc.
void measureFootprint(const Effort& effort, Report& report);
/// Building Chirp, against inserting a row at a time.
void measureDatasetBuild(const Effort& effort, Report& report);
/// How long Stop takes, wherever it is hardest to hear.
void measureStop(const Effort& effort, Report& report);

} // namespace pragmascope::bench
