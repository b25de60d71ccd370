#include "core/protocol/engine_descriptor.h"

#include "core/protocol/extras.h"
#include "core/support/enum_table.h"

namespace pragmascope {
namespace {

// clang-format off
constexpr EnumTable<Engine, EngineDescriptor> engineTable{
    {Engine::Sqlite, {.id = "sqlite", .title = "SQLite", .product = "SQLite", .hasOrderedIndexes = true}},
    {Engine::PostgresSocket, {.id = "postgres-socket", .title = "PostgreSQL socket", .product = "PostgreSQL",
                              .dialect = "postgres_sql", .extra = Extra::Postgres, .hasOrderedIndexes = true}},
    {Engine::PostgresTcp, {.id = "postgres-tcp", .title = "PostgreSQL TCP", .product = "PostgreSQL",
                           .dialect = "postgres_sql", .extra = Extra::Postgres, .overTcp = true,
                           .hasOrderedIndexes = true}},
    {Engine::DuckDb, {.id = "duckdb", .title = "DuckDB", .product = "DuckDB", .dialect = "duckdb_sql",
                      .extra = Extra::DuckDb, .runnerArgument = "--duckdb"}},
};
// clang-format on

} // namespace

const EngineDescriptor& descriptorOf(Engine engine) {
    return engineTable[engine];
}

std::optional<Engine> engineWithId(std::string_view id) {
    return engineTable.find(id, &EngineDescriptor::id);
}

std::string_view nameOf(Engine engine) {
    return engineTable[engine].product;
}

bool appliesOnEveryEngine(std::string_view pragma) {
    return pragma == "synchronous" || pragma == "busy_timeout" || pragma == "foreign_keys";
}

std::vector<std::string> allDialects() {
    std::vector<std::string> dialects;
    for (const EngineDescriptor& engine : engineTable) {
        if (!engine.dialect.empty() && std::ranges::count(dialects, engine.dialect) == 0) {
            dialects.emplace_back(engine.dialect);
        }
    }
    return dialects;
}

} // namespace pragmascope
