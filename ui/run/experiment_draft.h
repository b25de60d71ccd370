#pragma once

#include "core/experiment/experiment.h"

namespace pragmascope {

/// An experiment as it was opened, plus what the user has picked since. Picks are replayed on the original, so
/// picking a value back gives exactly the original again, published figures included.
class ExperimentDraft {
public:
    ExperimentDraft() = default;
    explicit ExperimentDraft(const Experiment& original) : original_(original), current_(original) {}

    const Experiment& experiment() const { return current_; }

    /// Throws InputError, and then changes nothing.
    void pick(const Key& key, Values values);

    /// The settings shown up front: the experiment's own choice, else the usual ones, and always the varied ones.
    std::vector<Key> chips() const;

private:
    Experiment original_;
    std::vector<Axis> picks_;
    Experiment current_;
};

} // namespace pragmascope
