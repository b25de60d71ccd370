#pragma once

// The parts of a dump that this SQLite cannot make. The dataset keeps a list of them, so that every later use of the
// cached file can say what it lacks. Everything here throws sqlite::Error.

#include "core/sqlite/connection.h"

namespace pragmascope {

/// This table holds the list. Only a dataset that lacks something has the table.
constexpr std::string_view leftOutTable = "pragmascope_left_out";

struct LeftOut {
    std::string part;   ///< Names the part, as in `the table "search"`.
    std::string reason; ///< SQLite's message.
};

void recordLeftOut(sqlite::Connection& connection, std::span<const LeftOut> parts);
std::vector<LeftOut> leftOutOf(sqlite::Connection& connection);

/// Returns SQLite's message, with the version needed if it is about an option or a function of a later SQLite.
std::string withVersionNeeded(const std::string& message);

} // namespace pragmascope
