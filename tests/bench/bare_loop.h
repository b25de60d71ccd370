#pragma once

#include "core/datasets/scratch_folder.h"

#include <memory>

namespace pragmascope::bench {

/// The baseline: the least that a program can do to run a group's reads. It calls SQLite's C API directly, and times
/// and records nothing but a count. Like a runner, it has its own copy of the dataset, keeps its connections from one
/// stretch to the next, and starts new threads for each.
class BareLoop {
public:
    /// The group's parameters are all uniform integers.
    BareLoop(const TrialSpec& trial, const GroupSpec& group);
    ~BareLoop();

    /// Reads flat out for about this long.
    double readsPerSecond(Duration stretch);

private:
    class Reader;

    ScratchFolder scratch_;
    std::vector<std::unique_ptr<Reader>> readers_;
};

} // namespace pragmascope::bench
