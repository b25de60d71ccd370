#pragma once

#include "core/driver/run.h"
#include "core/experiment/plan.h"

namespace pragmascope {

/// Returns how many rounds to offer next: enough to make five, and after that as many again, since testing for a
/// verdict seldom costs less certainty than testing often. Returns zero if no round can be added.
int roundsToAddTo(const Result& result);

/// Runs an experiment's plan: it prepares each dataset, and then starts one runner for each trial. A failed trial fails
/// only its own cell, and the run goes on.
class ExperimentRun : public Run {
public:
    /// `experiment` is valid.
    ExperimentRun(const Experiment& experiment, RunnerOptions options, QObject* parent = nullptr);
    /// Adds whole rounds to a finished result. Throws InputError for live play, or past the limit of rounds. If no
    /// trial is added, as on a different machine, the result stays as it was and `reasonUnchanged` says why.
    ExperimentRun(const Result& earlier, int moreRounds, RunnerOptions options, QObject* parent = nullptr);

    void start() override { launchNext(); }
    RunProgress progress() const override;

private:
    /// Holds the parts of the earlier result that must be restored if no trial is added.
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

    std::vector<TrialSpec> unprepared_; ///< This holds one trial for each dataset that is still to be prepared.
    std::vector<PlannedTrial> plan_;
    std::size_t next_ = 0;      ///< This indexes the trial in `plan_` that is running or about to run.
    std::string versionChange_; ///< The running trial was stopped for this change of software version, if any.
    Duration expectedInAll_{};
    Duration expectedOfFinished_{};
    std::optional<Before> before_;
};

} // namespace pragmascope
