#pragma once

#include "core/experiment/assignments.h"

#include <filesystem>

namespace pragmascope {

class TomlCursor;
struct TomlNode;

/// How a framework or driver sets SQLite up: pragmas, group defaults and `run.keep_open`.
struct Profile {
    std::string name; ///< Of a built-in one, or a file's absolute path. Empty for one written out in a variant.
    std::string title;
    std::string about;
    Settings settings;

    /// Whether a profile can hold this key.
    static bool governs(const Key& key);
    /// Replaces the pragmas and the group defaults whole.
    void applyTo(Settings& target) const;
    /// The group defaults of `target` that `applyTo` would lose, and that say what the load is rather than how SQLite
    /// is used: "threads and rate". Usually empty.
    std::string loadDroppedFrom(const Settings& target) const;
    bool operator==(const Profile&) const = default;
};

/// Those compiled into the program, in the order of presets/CMakeLists.txt.
std::span<const Profile> allProfiles();

/// A built-in profile's name, else a file's path from `folder`. Throws InputError.
Profile loadProfile(const std::string& nameOrPath, const std::filesystem::path& folder = {});

/// From a whole file, or from a variant's table. Throws InputError.
Profile readProfile(TomlCursor& cursor, const TomlNode& table);

} // namespace pragmascope
