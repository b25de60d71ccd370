#include "core/sandbox/census.h"

#include "core/sqlite/guard.h"

namespace pragmascope::sandbox {
namespace {

// The check evaluates the schema's expressions, which are a stranger's.
constexpr Duration longestCensus = 10s;

void count(sqlite::Connection& connection, Census& census) {
    sqlite::Statement names = connection.prepare(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0 AND substr(name, 1, 7) <> 'sqlite_'");
    for (const PragmaValue& value : names.firstColumn()) {
        const auto& name = std::get<std::string>(value);
        census.tables.push_back({name, connection.queryInteger("SELECT count(*) FROM " + sqlite::quotedName(name))});
    }
    const auto verdict = std::get<std::string>(connection.prepare("PRAGMA integrity_check(1)").firstColumn().at(0));
    census.integrity = verdict.substr(verdict.rfind('\n') + 1); // Past the line that names the database.
}

} // namespace

Census censusOf(const std::filesystem::path& database) {
    Census census;
    try {
        sqlite::Connection connection(database, sqlite::OpenMode::Create);
        connection.skipCheckpointOnClose();
        const sqlite::Guard guard(connection, sqlite::SqlSource::Sandbox);
        const auto poll = [deadline = Clock::now() + longestCensus] {
            if (Clock::now() > deadline) {
                throw std::runtime_error("the check took too long, and was given up");
            }
        };
        connection.supervise(poll, [&] { count(connection, census); });
    } catch (const std::runtime_error& error) {
        census.integrity = error.what();
    }
    return census;
}

} // namespace pragmascope::sandbox
