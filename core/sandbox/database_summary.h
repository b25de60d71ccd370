#pragma once

#include "core/protocol/sandbox_messages.h"

#include <filesystem>

namespace pragmascope::sandbox {

/// Opens a database, which recovers it if need be, counts its rows and checks it. Damage is reported, not thrown. The
/// work is done in a ChildProcess, since the check evaluates the schema's expressions, which are untrusted.
DatabaseSummary summaryOf(const std::filesystem::path& database);

} // namespace pragmascope::sandbox
