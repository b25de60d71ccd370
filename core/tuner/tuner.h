#pragma once

// The tuner searches by racing. Every move from the best settings so far gets one short trial, the poor moves are
// dropped, and the rest run again. The winner has had luck, so the race alone advises nothing: each change must then
// prove useful, and together they must beat the current settings in fresh rounds. A loser may have been unlucky, so the
// tuner measures the gaps (gaps.h) before it says that nothing is better. docs/tuning.md has the rules.

#include "core/tuner/tuning.h"
#include "core/tuner/tuning_plan.h"

namespace pragmascope {

/// Measures trials for the tuner. Each call blocks the tuner's thread.
class TrialSource {
public:
    /// `prepare` and `measure` throw this to end the search, when the user stops it or the budget runs out.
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
    /// Measures one trial of an experiment that has one cell.
    virtual TrialRecord measure(const Experiment& experiment, int round) = 0;
    /// Returns the time since the budget began.
    virtual Duration elapsed() const = 0;
    virtual void show(const Tuning& tuning) = 0;
};

/// Runs the whole search on the calling thread. A failure is reported in the Tuning, and not thrown.
Tuning tune(const TuningRequest& request, TrialSource& source);

} // namespace pragmascope
