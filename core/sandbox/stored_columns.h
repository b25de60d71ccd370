#pragma once

#include "core/sandbox/page_owners.h"

namespace pragmascope::sandbox {

/// Asks SQLite, on an empty database in memory, which columns a table stores. There are none if it refuses the SQL.
PageOwner withStoredColumns(const OwnedPages& owned);

} // namespace pragmascope::sandbox
