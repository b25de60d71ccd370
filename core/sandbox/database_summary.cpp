#include "core/sandbox/database_summary.h"

#include "core/sqlite/guard.h"
#include "core/support/child_process.h"
#include "core/support/host.h"
#include "core/support/spelling.h"

namespace pragmascope::sandbox {
namespace {

constexpr Duration longestSummary = 2500ms; // This is less than the time in which a runner must end.

void count(sqlite::Connection& connection, DatabaseSummary& summary) {
    sqlite::Statement names = connection.prepare(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0 AND substr(name, 1, 7) <> 'sqlite_'");
    for (const PragmaValue& value : names.firstColumn()) {
        const auto& name = std::get<std::string>(value);
        summary.tables.push_back({name, connection.queryInteger("SELECT count(*) FROM " + sqlName(name))});
    }
    const auto verdict = std::get<std::string>(connection.prepare("PRAGMA integrity_check(1)").firstColumn().at(0));
    summary.integrity = verdict.substr(verdict.rfind('\n') + 1); // Past the line that names the database.
}

DatabaseSummary summariseDatabase(const std::filesystem::path& database) {
    DatabaseSummary summary;
    try {
        sqlite::Connection connection(database, sqlite::OpenMode::Create);
        connection.skipCheckpointOnClose();
        const sqlite::Guard guard(connection, sqlite::SqlSource::Sandbox);
        count(connection, summary);
    } catch (const std::runtime_error& error) {
        return {{}, error.what()};
    }
    return summary;
}

} // namespace

DatabaseSummary summaryOf(const std::filesystem::path& database) {
    ChildProcess child([&](LinePipe& parent) {
        host::limitMemory(mostMemory, mostConnections);
        parent.send(encode(summariseDatabase(database)));
    });
    const std::optional<std::string> line = child.pipe().receive(Clock::now() + longestSummary);
    return line ? decodeSummary(*line) : DatabaseSummary{{}, "the check took too long, and was given up"};
}

} // namespace pragmascope::sandbox
