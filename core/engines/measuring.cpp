#include "core/engines/measuring.h"

#include "core/engines/duckdb_library.h"
#include "core/engines/duckdb_server.h"
#include "core/engines/http_gateway.h"
#include "core/engines/ported_backend.h"
#include "core/engines/postgres_server.h"
#include "core/engines/replication.h"
#include "core/support/enum_table.h"

namespace pragmascope::engines {
namespace {

std::unique_ptr<Gateway> makeGateway(const GroupPlan& plan, const std::vector<Executors>& behind) {
    return std::make_unique<HttpGateway>(plan, behind);
}

std::unique_ptr<Server> startPostgres(const TrialContext& context) {
    return std::make_unique<PostgresServer>(context.scratch, context.trial, context.monitor);
}

std::unique_ptr<Server> startDuckDb(const TrialContext& context) {
    return openDuckDb(context.scratch, context.memoryLimit / 2); // DuckDB's limit covers only its buffers.
}

struct Starter {
    std::unique_ptr<Server> (*start)(const TrialContext&) = nullptr; ///< SQLite has no server.
    Preparation prepare = nullptr;
};

constexpr EnumTable<Engine, Starter> starters{{Engine::Sqlite, {}},
                                              {Engine::PostgresSocket, {startPostgres}},
                                              {Engine::PostgresTcp, {startPostgres}},
                                              {Engine::DuckDb, {startDuckDb, makeDuckDbLoadable}}};

Done measureElsewhere(const TrialContext& context) {
    requirePortable(context.trial);
    std::unique_ptr<Server> server;
    try {
        server = starters[context.trial.engine].start(context);
        PortedBackend backend(*server, context.trial, context.dataset, context.monitor, context.samples);
        return runTrial(context, backend, makeGateway);
    } catch (const EngineError& error) {
        if (server) {
            server->throwIfDown();
        }
        throw std::runtime_error(std::string(nameOf(context.trial.engine)) + " failed: " + error.what());
    }
}

} // namespace

Preparation preparationFor(std::string_view argument) {
    for (const Engine engine : enumValues<Engine>()) {
        if (descriptorOf(engine).runnerArgument == argument) {
            return starters[engine].prepare;
        }
    }
    return nullptr;
}

Done measure(const TrialContext& context) {
    if (!context.trial.onSqlite()) {
        return measureElsewhere(context);
    }
    return context.trial.replica == Replica::Off ? measureOnSqlite(context, makeGateway)
                                                 : measureReplicated(context, makeGateway);
}

} // namespace pragmascope::engines
