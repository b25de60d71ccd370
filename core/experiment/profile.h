#pragma once

#include "core/settings/assignments.h"

namespace pragmascope {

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

} // namespace pragmascope
