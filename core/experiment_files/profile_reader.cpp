#include "core/experiment_files/profile_reader.h"

#include "core/experiment_files/presets.h"
#include "core/experiment_files/toml_cursor.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

namespace pragmascope {
namespace {

Profile readProfileText(std::string_view bytes, const std::string& origin) {
    const TomlNode root = parseToml(bytes, origin);
    TomlCursor cursor(origin, {});
    try {
        if (root.children.empty()) {
            throw InputError("the file is empty. For a profile of SQLite's own defaults, write just [pragmas]");
        }
        Profile profile = readProfile(cursor, root);
        profile.name = origin;
        profile.title = profile.title.empty() ? std::filesystem::path(origin).stem().string() : profile.title;
        return profile;
    } catch (const InputError& error) {
        throw cursor.located(error);
    }
}

} // namespace

std::span<const Profile> allProfiles() {
    static const std::vector<Preset> files{
#include "presets/profiles.inc"
    };
    static const std::vector<Profile> profiles =
        mapped(files, [](const Preset& file) { return readProfileText(file.toml, std::string(file.name)); });
    return profiles;
}

Profile loadProfile(const std::string& nameOrPath, const std::filesystem::path& folder) {
    std::vector<std::string> names;
    for (const Profile& profile : allProfiles()) {
        if (names.emplace_back(profile.name) == lowercase(nameOrPath)) {
            return profile;
        }
    }
    std::error_code unknown;
    const std::filesystem::path path = std::filesystem::absolute(folder / nameOrPath, unknown);
    const bool likeAPath = nameOrPath.find('/') != std::string::npos || nameOrPath.ends_with(".toml");
    if (!likeAPath && !std::filesystem::is_regular_file(path, unknown)) {
        throw InputError("there is no profile or file named " + quote(nameOrPath) + didYouMean(nameOrPath, names));
    }
    requireRegularFile(path);
    return readProfileText(readAtMost(path, limits::experimentBytes), path);
}

Profile readProfile(TomlCursor& cursor, const TomlNode& table) {
    Profile profile;
    for (const Leaf& leaf : leavesOf(table)) {
        if (leaf.path == "format") {
            cursor.readFormat(*leaf.node);
        } else if (leaf.path == "title" || leaf.path == "about") {
            (leaf.path == "title" ? profile.title : profile.about) = trimmed(cursor.textOf(*leaf.node, leaf.path));
        } else if (leaf.path.starts_with("groups.") ||
                   !Profile::governs(cursor.readSetting(leaf, {}, profile.settings))) {
            cursor.visit(*leaf.node);
            throw InputError(leaf.path + " does not belong in a profile, which holds [pragmas], [group_defaults] and "
                                         "run.keep_open");
        }
    }
    return profile;
}

} // namespace pragmascope
