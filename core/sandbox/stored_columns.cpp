#include "core/sandbox/stored_columns.h"

#include "core/sqlite/connection.h"

namespace pragmascope::sandbox {
namespace {

std::vector<std::string> namesFrom(sqlite::Connection& connection, const std::string& sql) {
    std::vector<std::string> names;
    for (sqlite::Statement statement = connection.prepare(sql); statement.nextRow();) {
        names.push_back(statement.textAt(0));
    }
    return names;
}

} // namespace

PageOwner withStoredColumns(const OwnedPages& owned) {
    PageOwner owner{owned.owner, owned.kind};
    if (owned.kind != OwnerKind::Table || !owned.sql.starts_with("CREATE TABLE ")) {
        return owner;
    }
    try {
        sqlite::Connection connection("columns", sqlite::OpenMode::Memory);
        connection.execute("PRAGMA writable_schema = ON"); // This allows a name such as sqlite_sequence.
        connection.prepare(owned.sql).run();
        const std::string table = "((SELECT name FROM sqlite_schema LIMIT 1))";
        // Only a table WITHOUT ROWID is listed as an index. It stores its key first.
        owner.columns = namesFrom(connection, "SELECT name FROM pragma_index_xinfo" + table);
        if (!owner.columns.empty()) {
            return owner;
        }
        const std::string stored = "SELECT name FROM pragma_table_xinfo" + table + " WHERE hidden <> 2";
        owner.columns = namesFrom(connection, stored);
        const std::string hasNoIndex = "NOT EXISTS (SELECT 1 FROM pragma_index_list" + table + " WHERE origin = 'pk')";
        const std::string aliasOfTheRowid = stored + " AND pk AND " + hasNoIndex;
        for (const std::string& key : namesFrom(connection, aliasOfTheRowid)) {
            owner.rowidColumn = std::ranges::find(owner.columns, key) - owner.columns.begin();
        }
    } catch (const sqlite::Error&) {
        owner.columns.clear();
    }
    return owner;
}

} // namespace pragmascope::sandbox
