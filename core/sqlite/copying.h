#pragma once

// SQLite's two ways to copy a database that may be in use. Both throw Error.

#include "core/sqlite/connection.h"

namespace pragmascope::sqlite {

/// Copies through the backup API, `pagesAStep` pages at a time, or all at once if that is negative. `onStep` is told
/// the share that is done, and may throw.
void backUp(Connection& source, Connection& copy, int pagesAStep, const std::function<void(double)>& onStep);

void vacuumInto(Connection& source, const std::string& path);

} // namespace pragmascope::sqlite
