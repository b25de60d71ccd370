#pragma once

// A sandbox is two processes. The connections live in a ConnectionProcess, which can really be killed. The runner
// outlives that process, owns the folder, and does whatever opens the files without SQLite: reading, copying and
// restoring them. In the connections' own process, closing such a descriptor would drop all their locks.

#include "core/support/line_pipe.h"

namespace pragmascope::sandbox {

/// Greets the parent, then takes sandbox steps until the input closes. Returns false if the sandbox broke down.
bool serveSandbox(LinePipe& parent);

} // namespace pragmascope::sandbox
