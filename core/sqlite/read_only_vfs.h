#pragma once

namespace pragmascope::sqlite {

/// The name of a VFS that opens a database, its WAL and its journal for reading alone, and creates and deletes none of
/// them. The -shm file is not opened through a VFS, so the database's URI also needs `readonly_shm=1`. The first call
/// registers the VFS. Any thread.
const char* readOnlyVfs();

} // namespace pragmascope::sqlite
