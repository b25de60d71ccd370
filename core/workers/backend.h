// What the measuring loop needs of an engine. The loop itself sees only an Executor: one virtual call a transaction.
#pragma once

#include "core/operations/operation_set.h"
#include "core/probe/probe.h"
#include "core/workers/executor.h"

#include <functional>
#include <memory>

namespace pragmascope {

/// One connection of a group. Between stints the crew's thread uses it, and `configure` may throw.
class EngineConnection : public Executor {
public:
    /// Puts its plan in force, and gives what the pragmas then read back as.
    virtual PragmaList configure() = 0;
    /// Any thread, at any time: ends the statement that is running, if one is.
    virtual void interrupt() = 0;

    // Only SQLite has a use for these.

    virtual void skipCheckpointOnClose() {}
    /// Gives the probe what only SQLite has counted so far.
    virtual void reportCache() {}
    /// Null if the probe is off.
    virtual probe::ConnectionProbe* probe() const { return nullptr; }
};

/// A trial's database, loaded and ready. The crew's thread owns it, and it outlives its links.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    virtual OperationSet& operationSet() = 0;
    /// Before links are made or configured for `next`. It calls `disconnect` if the old ones must go first. Fills in
    /// all but `effective`.
    virtual Configured prepareFor(const Workload& next, const std::function<void()>& disconnect) = 0;
    /// `plan` outlives the link, and its connection mode must not change.
    virtual std::unique_ptr<EngineConnection> connect(const GroupPlan& plan) = 0;

    /// Called at every tick, for an engine that needs another process.
    virtual void throwIfDown() {}
    /// The same, once a connection has broken down. It may wait a moment to see whether the engine is ending.
    virtual void throwIfDying() {}
    /// The workers have just stopped, and are still connected. Not called for a trial that is thrown away.
    virtual void afterLastPeriod(Ending /*ending*/) {}
    /// Once every link is gone. Its last use.
    virtual std::vector<Check> check(const JobMonitor& monitor) = 0;

    /// Null if it is off.
    virtual probe::Probe* probe() { return nullptr; }
    virtual bool canTruncateWal() const { return false; }
    /// Between stints. It calls `reconfigure` if that is the only way.
    virtual void truncateWal(const std::function<void()>& /*reconfigure*/) {}
};

/// A transport between a group's workers and its connections. The crew's thread makes and destroys it between stints.
class Gateway {
public:
    Gateway() = default;
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;
    virtual ~Gateway() = default;

    /// What that worker hands all its requests to.
    virtual Executor& entranceOf(std::size_t worker) = 0;
};

/// Given the executors of each worker. They and the plan outlive the gateway.
using GatewayMaker = std::function<std::unique_ptr<Gateway>(const GroupPlan&, const std::vector<Executors>&)>;

} // namespace pragmascope
