#pragma once

#include "core/driver/run.h"
#include "core/driver/trial_budget.h"
#include "core/experiment/plan.h"

#include <variant>

namespace pragmascope {

/// Returns how many rounds to offer next: enough to make five, and after that as many again, since testing for a
/// verdict seldom costs less certainty than testing often. Returns zero if no round can be added.
int roundsToAddTo(const Result& result);

/// Says whether the result is over, and has a comparison that more rounds could settle.
bool canBeSettled(const Result& result);

/// Asks for rounds until the comparisons are settled. See settling.h.
struct UntilSettled {
    /// No round is added that is expected to end later than this. The default is `usualSettlingBudgetFor`.
    std::optional<Duration> budget{};
};

/// Either a number of whole rounds, or as many as it takes.
using RoundsToAdd = std::variant<int, UntilSettled>;

/// Runs an experiment's plan: it prepares each dataset, and then starts one runner for each trial. A failed trial fails
/// only its own cell, and the run goes on. A spoiled trial is retaken at once, so that it keeps its place in the round.
class ExperimentRun : public Run {
public:
    /// `experiment` is valid. With `settling`, more rounds follow its own, and it must compare something or InputError
    /// is thrown.
    ExperimentRun(const Experiment& experiment, RunnerOptions options, std::optional<UntilSettled> settling = {});
    /// Adds rounds to a finished result. Throws InputError for live play, past the limit of rounds, or if there is
    /// nothing to settle. If no trial is added, as on a different machine, the result stays as it was and
    /// `reasonUnchanged` says why.
    ExperimentRun(const Result& earlier, RoundsToAdd more, RunnerOptions options);

    void start() override { launchNext(); }
    RunProgress progress() const override;
    /// Says whether a run that was to go on until settled has completed with rounds still to be had.
    bool ranOutOfBudget() const;

private:
    /// Holds the parts of the earlier result that must be restored if no trial is added.
    struct Before {
        Status status;
        std::string error;
        Settings settings;
        Environment environment;
    };

    void planFrom(int firstRound);
    void planMoreRounds(int count);
    void setBudget(UntilSettled settling);
    /// Called between trials. Drops the rounds that the budget has no room for, or takes a look and plans more.
    void updateSettlingPlan();
    /// Says whether the budget has room for the round that `trials` begins with.
    bool hasTimeFor(std::span<const PlannedTrial> trials) const;
    TrialSpec specOf(const PlannedTrial& planned) const;
    void launchTrial(int retakes);
    void onEvent(const Event& event) override;
    void onEnded(Task task, const RunnerProcess::Outcome& outcome) override;
    void onPrepared(const RunnerProcess::Outcome& outcome);
    void launchNext();
    void stopIfSoftwareChanged(const Configured& configured);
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
    std::optional<TrialBudget> budget_; ///< Only a run that goes on until it is settled has a budget.
    std::size_t unconditional_ = 0;     ///< This many trials of `plan_` run whatever the budget.
};

} // namespace pragmascope
