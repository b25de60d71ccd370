#pragma once

#include "core/sqlite/connection.h"

namespace pragmascope {

/// From 3.50, the shell dumps any text that holds a control character as a call of unistr(). This defines that
/// function on the connection if its SQLite is older.
void provideUnistr(sqlite::Connection& connection);

} // namespace pragmascope
