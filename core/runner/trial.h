#pragma once

#include "core/runner/machine_watch.h"
#include "core/runner/parent_link.h"
#include "core/workers/backend.h"

#include <filesystem>

namespace pragmascope {

/// A trial, and what has been made ready for it.
struct TrialContext {
    const TrialSpec& trial;
    std::filesystem::path dataset; ///< The cached file, which must never be written.
    std::filesystem::path scratch; ///< An empty folder on the disk under test, which is deleted afterwards.
    std::filesystem::path samples; ///< See Inspector::keepSamplesIn.
    std::string token;             ///< See Job::token.
    std::int64_t memoryLimit;      ///< The limit in bytes, not counting the workers' stacks.
    ParentLink& link;
    const JobMonitor& monitor;
    /// Runs a function, and rethrows a lack of memory or a failure of SQLite in words for the user. A forked process
    /// needs this, since its exceptions never reach the runner's own handler.
    std::function<Done(const std::function<Done()>&)> explained;
    std::optional<OwnProcesses> ownProcesses{}; ///< Without these, the machine is not watched.
};

/// Warms up, sends samples, obeys commands and checks the data. The calling thread becomes the sampling thread.
Done runTrial(const TrialContext& context, Backend& backend, const GatewayMaker& makeGateway);

/// Calls `runTrial` on a working copy of the dataset. `makeGateway` may be empty unless a group's transport needs it.
Done measureOnSqlite(const TrialContext& context, const GatewayMaker& makeGateway = {});

} // namespace pragmascope
