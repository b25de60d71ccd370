#pragma once

#include "core/engines/engine.h"

#include <filesystem>

namespace pragmascope::engines {

/// Opens a new DuckDB file in `scratch`, in this process. SQL can reach no other file, load no extension and change no
/// setting. Errors are named after their kind, as in DUCKDB_CONSTRAINT.
std::unique_ptr<Server> openDuckDb(const std::filesystem::path& scratch, std::int64_t memoryBytes);

} // namespace pragmascope::engines
