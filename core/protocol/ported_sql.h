// An operation's SQL as PostgreSQL and DuckDB take it. It follows their rules for quotes, and takes any text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pragmascope {

struct PortedStatement {
    /// With $1, $2… for each :name, and quoted names in lower case, which is how tables are loaded.
    std::string text;
    /// Whose value each number takes. A name gets a new number each time, so that each place has its own type.
    std::vector<std::string> parameters{};
    std::size_t offset = 0; ///< Of its first word, in the original.
};

/// Without comments, and without statements that are empty.
std::vector<PortedStatement> portedStatementsOf(std::string_view sql);

/// The same, quoted.
std::string portedName(std::string_view name);

} // namespace pragmascope
