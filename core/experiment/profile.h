#pragma once

#include "core/settings/assignments.h"

namespace pragmascope {

/// A profile says how a framework or driver sets SQLite up: pragmas, group defaults and `run.keep_open`.
struct Profile {
    std::string name; ///< A built-in name or a file's absolute path. A profile inside a variant has none.
    std::string title;
    std::string about;
    Settings settings;

    /// Says whether a profile can hold this key.
    static bool governs(const Key& key);
    /// Replaces the pragmas and the group defaults whole.
    void applyTo(Settings& target) const;
    /// Names the group defaults of `target` that `applyTo` would drop although they describe the load rather than how
    /// SQLite is used: "threads and rate". The text is usually empty.
    std::string loadDroppedFrom(const Settings& target) const;
    bool operator==(const Profile&) const = default;
};

} // namespace pragmascope
