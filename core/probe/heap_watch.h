#pragma once

namespace pragmascope::probe {

/// Times the larger allocations of connections that write. A growing page cache grows the heap, which takes the same
/// lock of the kernel's as the readers' unmapping does. Padding the heap would remove that wait, and so change the
/// experiment. Call it once, before SQLite's first use.
void watchTheHeap();

} // namespace pragmascope::probe
