#pragma once

#include "core/experiment/profile.h"

#include <filesystem>

namespace pragmascope {

class TomlCursor;
struct TomlNode;

/// Lists the profiles that were compiled into the program, in the order of presets/CMakeLists.txt.
std::span<const Profile> allProfiles();

/// Loads the built-in profile of that name, or else the file at that path from `folder`. Throws InputError.
Profile loadProfile(const std::string& nameOrPath, const std::filesystem::path& folder = {});

/// Reads a profile from a whole file's root, or from a variant's table. Throws InputError.
Profile readProfile(TomlCursor& cursor, const TomlNode& table);

} // namespace pragmascope
