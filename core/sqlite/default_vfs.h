#pragma once

#include <sqlite3.h>

namespace pragmascope::sqlite {

/// While this object lives, SQLite's default VFS is a copy of the former default with some functions replaced. The
/// functions for paths, time and randomness ignore which VFS they are called through, so they can stay. Construct and
/// destroy the object while no other thread opens a connection.
template <class Context>
class DefaultVfs {
public:
    /// `context` must outlive this object.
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

    // These two take the pointer that SQLite passes to a replaced function.

    static sqlite3_vfs* wrappedBy(sqlite3_vfs* vfs) { return reinterpret_cast<DefaultVfs*>(vfs)->wrapped_; }
    static Context& contextOf(sqlite3_vfs* vfs) { return *reinterpret_cast<DefaultVfs*>(vfs)->context_; }

private:
    sqlite3_vfs ours_; ///< This comes first, so that SQLite's pointer to it also points to the whole object.
    sqlite3_vfs* wrapped_;
    Context* context_;
};

} // namespace pragmascope::sqlite
