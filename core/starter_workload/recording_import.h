#pragma once

#include "core/starter_workload/query_import.h"

namespace pragmascope {

/// Proposes a recorded application's operations, and its workers with their rates and settings. docs/recording.md has
/// the rules. Throws InputError if the recording is damaged or has no query.
Proposals proposalsFromRecording(std::string_view bytes, const Schema& schema, const QueryOrigin& origin);

} // namespace pragmascope
