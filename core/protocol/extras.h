// The optional programs and libraries: where they are looked for, and how to get them.
#pragma once

#include "core/protocol/trial_spec.h"

#include <filesystem>

namespace pragmascope {

enum class Extra { Postgres, DuckDb, Litestream, CurrentSqlite };

/// The name that stands for Extra::CurrentSqlite wherever a path to a SQLite library is expected.
constexpr std::string_view currentLibrary = "conda-forge";

/// Finds the extra's file, or for PostgreSQL the folder of its server programs. A variable such as PRAGMASCOPE_DUCKDB
/// overrides the search. Otherwise what `./dev extras` installed is preferred to the system's copy.
std::optional<std::filesystem::path> findExtra(Extra extra);

/// Works like `findExtra`, but throws InputError with `describeLackOf` if the extra is missing.
std::filesystem::path requireExtra(Extra extra);

/// Says that the extra was not found, and what to install. The text has no final full stop.
std::string describeLackOf(Extra extra);

std::vector<Extra> extrasNeededBy(const TrialSpec& trial);

} // namespace pragmascope
