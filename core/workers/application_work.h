#pragma once

#include "core/workers/executor.h"

namespace pragmascope {

/// Uses this much processor time on the calling thread, as an application does outside SQLite. It ends early with the
/// measuring period.
void keepACoreBusy(Duration length, Waiter& waiter);

} // namespace pragmascope
