// Translates an operation's SQL for PostgreSQL and DuckDB. It follows their rules for quotes, and accepts any text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pragmascope {

struct PortedStatement {
    /// The SQL has $1, $2… for each :name, and quoted names in lower case, which is how tables are loaded.
    std::string text;
    /// The parameter behind each $number. Every use of a name gets a new number, so that each has its own type.
    std::vector<std::string> parameters{};
    std::size_t offset = 0; ///< Where the first word is in the original SQL.
};

/// Splits and translates the SQL, dropping comments and empty statements.
std::vector<PortedStatement> portedStatementsOf(std::string_view sql);

/// Returns the name of a table or column as the other engines have it: quoted, and in lower case.
std::string portedName(std::string_view name);

} // namespace pragmascope
