#pragma once

#include <filesystem>
#include <memory>

namespace pragmascope::sqlite {

/// While it lives, it is SQLite's default VFS. It hands every call on to the former default, except that reads of one
/// database file go past the OS cache.
///
/// It must outlive every connection opened meanwhile: closing its descriptor of the file would drop their locks.
class PassThroughVfs {
public:
    explicit PassThroughVfs(const std::filesystem::path& uncachedDatabase);
    PassThroughVfs(const PassThroughVfs&) = delete;
    PassThroughVfs& operator=(const PassThroughVfs&) = delete;
    ~PassThroughVfs();

    /// False if the file system offers no direct reads. They are then ordinary ones.
    bool readsDirectly() const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

} // namespace pragmascope::sqlite
