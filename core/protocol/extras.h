// The optional programs and libraries: where they are looked for, and how to get them.
#pragma once

#include "core/protocol/trial_spec.h"

#include <filesystem>

namespace pragmascope {

enum class Extra { Postgres, DuckDb, Litestream, CurrentSqlite };

/// The one library name that needs no path: Extra::CurrentSqlite.
constexpr std::string_view currentLibrary = "conda-forge";

/// The folder of PostgreSQL's server programs, or the others' file, on this machine. A variable such as
/// PRAGMASCOPE_DUCKDB decides alone; without it, what `./dev extras` installed wins over the system's.
std::optional<std::filesystem::path> findExtra(Extra extra);

/// The same, but throws InputError with `describeLackOf`.
std::filesystem::path requireExtra(Extra extra);

/// That it was not found, and what to install. It has no full stop.
std::string describeLackOf(Extra extra);

std::vector<Extra> extrasNeededBy(const TrialSpec& trial);

} // namespace pragmascope
