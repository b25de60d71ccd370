#pragma once

#include "core/engines/engine.h"

namespace pragmascope::engines {

struct Loaded {
    std::vector<std::string> setAside; ///< See EngineReport.
    bool foreignKeys = false;          ///< Foreign keys were asked for, and all are in force.
};

/// Gives an empty `server` the tables, rows and indexes of `dataset`, and lets it settle. Throws InputError for rows
/// that the engine cannot hold, such as text that is not UTF-8.
Loaded load(sqlite::Connection& dataset, Server& server, const TrialSpec& trial, const JobMonitor& monitor);

} // namespace pragmascope::engines
