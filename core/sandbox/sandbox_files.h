#pragma once

#include <array>
#include <filesystem>

namespace pragmascope::sandbox {

/// Where everything of one sandbox lies in its scratch folder.
struct SandboxFiles {
    /// The path has no symbolic links, since SQLite resolves them in the names of its files.
    std::filesystem::path folder;

    std::filesystem::path database() const { return folder / "sandbox.sqlite"; }
    std::filesystem::path log() const { return database() += "-wal"; }
    std::filesystem::path journal() const { return database() += "-journal"; }
    std::filesystem::path index() const { return database() += "-shm"; }
    /// Returns the files that hold data. The wal-index is never synced, and is rebuilt from the WAL.
    std::array<std::filesystem::path, 3> dataFiles() const { return {database(), log(), journal()}; }

    /// Locates the same files as they were when each was last synced.
    SandboxFiles synced() const { return {folder / "synced"}; }
    /// Locates a copy of the database while it is made and counted.
    SandboxFiles copy() const { return {folder / "copy"}; }

    /// Leaves the folder without any of these files, and creates it if need be.
    void clear() const;
    /// Replaces these files with those of `source`. No connection of this process may have either open.
    void replaceWith(const SandboxFiles& source) const;
};

} // namespace pragmascope::sandbox
