#include "core/engines/measuring.h"

#include "core/engines/duckdb_server.h"
#include "core/engines/http_gateway.h"
#include "core/engines/ported_backend.h"
#include "core/engines/postgres_server.h"
#include "core/engines/replication.h"

namespace pragmascope::engines {
namespace {

std::unique_ptr<Gateway> makeGateway(const GroupPlan& plan, const std::vector<Executors>& behind) {
    return std::make_unique<HttpGateway>(plan, behind);
}

std::unique_ptr<Server> startServer(const TrialSite& site) {
    if (site.trial.engine == Engine::DuckDb) {
        // Its limit covers only its buffers.
        return openDuckDb(site.scratch, site.memoryLimit / 2);
    }
    return std::make_unique<PostgresServer>(site.scratch, site.trial, site.monitor);
}

Done measureElsewhere(const TrialSite& site) {
    requirePortable(site.trial);
    std::unique_ptr<Server> server;
    try {
        server = startServer(site);
        PortedBackend backend(*server, site.trial, site.dataset, site.monitor, site.samples);
        return runTrial(site, backend, makeGateway);
    } catch (const EngineError& error) {
        if (server) {
            server->throwIfDown();
        }
        throw std::runtime_error(std::string(nameOf(site.trial.engine)) + " failed: " + error.what());
    }
}

} // namespace

Done measure(const TrialSite& site) {
    if (!site.trial.onSqlite()) {
        return measureElsewhere(site);
    }
    return site.trial.replica == Replica::Off ? measureOnSqlite(site, makeGateway)
                                              : measureReplicated(site, makeGateway);
}

} // namespace pragmascope::engines
