#pragma once

#include "core/driver/run.h"
#include "core/experiment/plan.h"

namespace pragmascope {

/// How many rounds to offer a result next: enough for five, and after that as many again, since few large looks cost
/// less certainty than many small ones. Zero where none can be added.
int roundsToAddTo(const Result& result);

/// Walks an experiment's plan: first each dataset, then one runner for each trial. A trial that fails costs its cell
/// and the run goes on.
class ExperimentRun : public Run {
public:
    /// `experiment` is valid.
    ExperimentRun(const Experiment& experiment, RunnerOptions options, QObject* parent = nullptr);
    /// Adds whole rounds to a result that is over. Throws InputError if it is of live play or would pass the limit. If
    /// no trial is added, as on another machine, the result stays as it was and `reasonUnchanged` says why.
    ExperimentRun(const Result& earlier, int moreRounds, RunnerOptions options, QObject* parent = nullptr);

    void start() override { launchNext(); }
    RunProgress progress() const override;

private:
    /// What adding rounds changes in a result before any has been added.
    struct Before {
        Status status;
        std::string error;
        Settings settings;
        Environment environment;
    };

    void planFrom(int firstRound);
    void onEvent(const Event& event) override;
    void onEnded(Task task, const RunnerProcess::Outcome& outcome) override;
    void onPrepared(const RunnerProcess::Outcome& outcome);
    void launchNext();
    void onConfigured(const Configured& configured);
    void finishCancelled();
    void leaveAsItWas(std::string reason);
    CellResult& plannedCell() { return mutableResult().cells[plan_[next_].cell]; }

    std::vector<TrialSpec> unprepared_; ///< One for each different dataset.
    std::vector<PlannedTrial> plan_;
    std::size_t next_ = 0; ///< The trial in flight, or about to be.
    std::string upgrade_;  ///< Why the trial in flight was stopped, if it cannot join its cell's earlier ones.
    Duration expectedInAll_{};
    Duration expectedOfFinished_{};
    std::optional<Before> before_;
};

} // namespace pragmascope
