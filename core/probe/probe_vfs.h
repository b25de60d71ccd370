#pragma once

#include "core/sqlite/default_vfs.h"

namespace pragmascope::probe {

class Probe;

/// While this object lives it is SQLite's default VFS, wrapped around the former one. A file reports to the
/// ConnectionProbe that was in use when the file was opened, if any was.
class ProbeVfs {
public:
    explicit ProbeVfs(Probe& probe);

private:
    sqlite::DefaultVfs<Probe> registration_;
};

} // namespace pragmascope::probe
