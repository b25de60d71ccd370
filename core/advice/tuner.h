#pragma once

// The search is a race. Every move from the best settings so far gets one short trial, the poor ones are dropped, and
// the rest run again. Whatever wins such a race has had luck, so nothing is advised on its strength: each change must
// then earn its place, and the whole must beat the current settings in fresh rounds. docs/tuning.md has the rules.

#include "core/advice/tuning.h"

namespace pragmascope {

/// What the tuner measures with. Each call blocks.
class Bench {
public:
    /// Thrown by a call, to end the search: by the user, or at the end of the budget.
    struct Stopped : std::exception {
        explicit Stopped(bool timeIsUp) : outOfTime(timeIsUp) {}
        bool outOfTime;
    };
    struct Prepared {
        Environment environment;
        std::int64_t datasetBytes = 0;
    };

    virtual ~Bench() = default;
    /// Throws InputError, or std::runtime_error, if the dataset cannot be had.
    virtual Prepared prepare(const Experiment& experiment) = 0;
    /// Of an experiment with one cell.
    virtual TrialRecord measure(const Experiment& experiment, int round) = 0;
    /// Since the budget began.
    virtual Duration elapsed() const = 0;
    virtual void show(const Tuning& tuning) = 0;
};

/// The experiment's first cell in which no group is idle, with no variants or published figures.
Experiment currentSettingsOf(const Experiment& experiment);

/// "2m", "90s". Throws InputError.
Duration budgetIn(std::string_view text);
/// The time and the disk that it will take, as a clause. The dataset's size may be unknown.
std::string describeNeeds(const TuningRequest& request, std::optional<std::int64_t> datasetBytes);

/// Long enough for the workload's own waits, and otherwise as the budget allows.
Duration trialLengthFor(const TuningRequest& request);
/// Throws InputError for another engine than SQLite, or a budget with no room for a search and its confirmation.
void requireTunable(const TuningRequest& request);

/// Whatever goes wrong is in the result.
Tuning tune(const TuningRequest& request, Bench& bench);

} // namespace pragmascope
