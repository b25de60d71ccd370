#pragma once

// What the sqlite3 shell writes for .dump and .schema, made fit for the library. Lines keep their numbers.

#include <string>

namespace pragmascope {

/// .schema lists the tables that SQLite makes for itself, and that nobody else may create.
std::string withoutInternalTables(std::string sql);

/// .dump writes a virtual table straight into the schema, and then fills its shadow tables. This creates it instead,
/// and replaces what that puts into them. Running the result takes a connection that is not defensive.
std::string withVirtualTablesCreated(std::string sql);
bool hasRestoredVirtualTables(std::string_view sql);

} // namespace pragmascope
