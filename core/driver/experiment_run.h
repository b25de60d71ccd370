#pragma once

#include "core/driver/run.h"
#include "core/experiment/plan.h"

namespace pragmascope {

/// Walks an experiment's plan: first each dataset, then one runner for each trial. A trial that fails costs its cell
/// and the run goes on.
class ExperimentRun : public Run {
public:
    /// `experiment` is valid.
    ExperimentRun(const Experiment& experiment, RunnerOptions options, QObject* parent = nullptr);

    void start() override { launchNext(); }
    RunProgress progress() const override;

private:
    void onEvent(const Event& event) override;
    void onEnded(Task task, const RunnerProcess::Outcome& outcome) override;
    void launchNext();
    CellResult& plannedCell() { return mutableResult().cells[plan_[next_].cell]; }

    std::vector<TrialSpec> unprepared_; ///< One for each different dataset.
    std::vector<PlannedTrial> plan_;
    std::size_t next_ = 0; ///< The trial in flight, or about to be.
    Duration expectedInAll_{};
    Duration expectedOfFinished_{};
};

} // namespace pragmascope
