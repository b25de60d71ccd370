#pragma once

// Reads queries that were logged as objects, such as {"query": "SELECT …", "bindings": [7]}, in JSON or as Node.js
// and PHP print them.

#include "core/sql/log_entries.h"

namespace pragmascope {

/// Finds the first key "query" or "sql" in the line whose value is SQL.
std::optional<std::size_t> startOfQueryKey(std::string_view line);

/// Reads Prisma's values, which are JSON with whole numbers in quotes.
LoggedValue prismaValuesOf(std::string_view json);

/// Reads every such object in the entry. Returns false if its body does not begin with such a key.
bool readQueryObjects(const LogEntry& entry, LogCollector& collector);

} // namespace pragmascope
