#pragma once

// A sandbox is two processes. The connections live in an ConnectionProcess, which can really be killed. The runner
// outlives it, owns the folder, and does whatever opens the files without SQLite: reading them for the picture, copying
// them and putting them back. In the connections' own process, closing such a descriptor would drop all their locks.

#include "core/support/line_pipe.h"

namespace pragmascope::sandbox {

/// A runner's whole life as a sandbox: it greets, then takes steps until its input closes. False if it broke down.
bool serveSandbox(LinePipe& parent);

} // namespace pragmascope::sandbox
