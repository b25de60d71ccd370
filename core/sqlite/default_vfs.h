#pragma once

#include <sqlite3.h>

namespace pragmascope::sqlite {

/// While it lives, SQLite's default VFS is a copy of the former one with some of its functions replaced. Those for
/// paths, time and randomness make no use of which VFS they are called through, so they can stay. Make and destroy it
/// while no other thread opens a connection.
template <class Context>
class DefaultVfs {
public:
    /// `context` must outlive it.
    DefaultVfs(const char* name, Context& context, void (*adapt)(sqlite3_vfs&))
        : ours_(*sqlite3_vfs_find(nullptr)), wrapped_(sqlite3_vfs_find(nullptr)), context_(&context) {
        ours_.zName = name;
        adapt(ours_);
        sqlite3_vfs_register(&ours_, 1);
    }
    DefaultVfs(const DefaultVfs&) = delete;
    DefaultVfs& operator=(const DefaultVfs&) = delete;
    ~DefaultVfs() {
        sqlite3_vfs_unregister(&ours_);
        sqlite3_vfs_register(wrapped_, 1);
    }

    // From the pointer that SQLite gives a replaced function.

    static sqlite3_vfs* wrappedBy(sqlite3_vfs* vfs) { return reinterpret_cast<DefaultVfs*>(vfs)->wrapped_; }
    static Context& contextOf(sqlite3_vfs* vfs) { return *reinterpret_cast<DefaultVfs*>(vfs)->context_; }

private:
    sqlite3_vfs ours_; ///< First, so that SQLite's pointer to it is also one to the whole.
    sqlite3_vfs* wrapped_;
    Context* context_;
};

} // namespace pragmascope::sqlite
