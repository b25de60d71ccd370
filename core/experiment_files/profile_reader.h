#pragma once

#include "core/experiment/profile.h"

#include <filesystem>

namespace pragmascope {

class TomlCursor;
struct TomlNode;

/// Those compiled into the program, in the order of presets/CMakeLists.txt.
std::span<const Profile> allProfiles();

/// A built-in profile's name, else a file's path from `folder`. Throws InputError.
Profile loadProfile(const std::string& nameOrPath, const std::filesystem::path& folder = {});

/// From a whole file, or from a variant's table. Throws InputError.
Profile readProfile(TomlCursor& cursor, const TomlNode& table);

} // namespace pragmascope
