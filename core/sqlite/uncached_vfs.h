#pragma once

#include <filesystem>
#include <memory>

namespace pragmascope::sqlite {

/// While this object lives, it is SQLite's default VFS. It forwards every call to the former default, except that reads
/// of one database file bypass the OS cache.
///
/// The object must outlive every connection opened meanwhile, since closing its descriptor would drop their locks.
class UncachedVfs {
public:
    explicit UncachedVfs(const std::filesystem::path& uncachedDatabase);
    UncachedVfs(const UncachedVfs&) = delete;
    UncachedVfs& operator=(const UncachedVfs&) = delete;
    ~UncachedVfs();

    /// Returns false if the file system offers no direct reads. Reads then go through the OS cache.
    bool readsDirectly() const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

} // namespace pragmascope::sqlite
