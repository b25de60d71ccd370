#pragma once

#include "core/runner/parent_link.h"
#include "core/workers/backend.h"

#include <filesystem>

namespace pragmascope {

/// A trial, and what has been made ready for it.
struct TrialSite {
    const TrialSpec& trial;
    std::filesystem::path dataset; ///< In the cache, and so never to be written.
    std::filesystem::path scratch; ///< An empty folder on the disk under test, which is deleted afterwards.
    std::filesystem::path samples; ///< See Inspector::keepSamplesIn.
    std::string token;             ///< See Job::token.
    std::int64_t memoryLimit;      ///< In bytes, beside the workers' stacks.
    ParentLink& link;
    const JobMonitor& monitor;
    /// Does the work, and puts a lack of memory or a failure of SQLite in the user's words. It is for a process that
    /// does not return to its caller.
    std::function<Done(const std::function<Done()>&)> explained;
};

/// Warms up, sends samples, obeys commands and checks the data. The calling thread becomes the sampling thread.
Done runTrial(const TrialSite& site, Backend& backend, const GatewayMaker& makeGateway);

/// The same, on a copy of the dataset. `makeGateway` may be empty unless a group's transport needs one.
Done measureOnSqlite(const TrialSite& site, const GatewayMaker& makeGateway = {});

} // namespace pragmascope
