#pragma once

namespace pragmascope::sqlite {

/// Returns the name of a VFS that opens a database, its WAL and its journal read-only, and never creates or deletes
/// them. The -shm file is not opened through a VFS, so the database's URI also needs `readonly_shm=1`. The first call
/// registers the VFS. Any thread may call this.
const char* readOnlyVfs();

} // namespace pragmascope::sqlite
