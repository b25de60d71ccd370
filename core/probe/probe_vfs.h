#pragma once

#include <sqlite3.h>

namespace pragmascope::probe {

class Probe;

/// While it lives it is SQLite's default VFS, wrapped around the former one. A file reports to the ConnectionProbe that
/// was in use when it was opened, if any was.
class ProbeVfs {
public:
    explicit ProbeVfs(Probe& probe);
    ProbeVfs(const ProbeVfs&) = delete;
    ProbeVfs& operator=(const ProbeVfs&) = delete;
    ~ProbeVfs();

    struct Registration {
        sqlite3_vfs ours; ///< First, so that SQLite's pointer to it is also one to the whole.
        sqlite3_vfs* wrapped;
        Probe* probe;
    };

private:
    Registration registration_;
};

} // namespace pragmascope::probe
