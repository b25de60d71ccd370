#pragma once

#include "core/engines/engine.h"

#include <filesystem>

namespace pragmascope::engines {

/// A new database file in `scratch`, in this process. Its SQL can reach no other file, load no extension and change no
/// setting. Errors are named after their kind: DUCKDB_CONSTRAINT.
std::unique_ptr<Server> openDuckDb(const std::filesystem::path& scratch, std::int64_t memoryBytes);

} // namespace pragmascope::engines
