#pragma once

#include "core/protocol/sandbox_messages.h"

#include <filesystem>

namespace pragmascope::sandbox {

/// Opens a database, which recovers it if need be, counts its rows and checks it. Damage is an answer, not an error.
/// It works in a ChildProcess, since the check evaluates the schema's expressions, which are a stranger's.
DatabaseSummary summaryOf(const std::filesystem::path& database);

} // namespace pragmascope::sandbox
