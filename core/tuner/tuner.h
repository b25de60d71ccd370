#pragma once

// The search is a race. Every move from the best settings so far gets one short trial, the poor ones are dropped, and
// the rest run again. Whatever wins such a race has had luck, so nothing is advised on its strength: each change must
// then earn its place, and the whole must beat the current settings in fresh rounds. Whatever loses may have been
// unlucky, so before it says that nothing is better it measures the gaps. docs/tuning.md has the rules.

#include "core/tuner/tuning.h"
#include "core/tuner/tuning_plan.h"

namespace pragmascope {

/// What the tuner measures with. Each call blocks.
class TrialSource {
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

    virtual ~TrialSource() = default;
    /// Throws InputError, or std::runtime_error, if the dataset cannot be had.
    virtual Prepared prepare(const Experiment& experiment) = 0;
    /// Of an experiment with one cell.
    virtual TrialRecord measure(const Experiment& experiment, int round) = 0;
    /// Since the budget began.
    virtual Duration elapsed() const = 0;
    virtual void show(const Tuning& tuning) = 0;
};

/// Whatever goes wrong is in the result.
Tuning tune(const TuningRequest& request, TrialSource& source);

} // namespace pragmascope
