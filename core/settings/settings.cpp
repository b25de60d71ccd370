#include "core/settings/settings.h"

#include "core/support/enum_table.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"

#include <algorithm>

namespace pragmascope {
namespace {

const Setting* findSetting(Section section, std::string_view name) {
    const auto found = std::ranges::find_if(
        allSettings(), [&](const Setting& setting) { return setting.section == section && setting.name == name; });
    return found == allSettings().end() ? nullptr : &*found;
}

bool skip(std::string_view& text, std::string_view part) {
    const bool begins =
        lowercase(text.substr(0, part.size())) == lowercase(part) && text.substr(part.size()).starts_with('.');
    text.remove_prefix(begins ? part.size() + 1 : 0);
    return begins;
}

// The key's setting is null if the text names none.
Key lookUp(std::string_view text, std::span<const std::string> groups) {
    for (const Section section : {Section::Dataset, Section::Run, Section::Pragmas}) {
        if (skip(text, nameOf(section))) {
            return {findSetting(section, lowercase(text))};
        }
    }
    std::string group = groupDefaults;
    if (skip(text, nameOf(Section::Group))) {
        group = text.substr(0, text.find('.'));
        if (std::ranges::count(groups, group) == 0 || !skip(text, group)) {
            return {};
        }
    } else if (!skip(text, "group_defaults")) {
        return {};
    }
    const Section section = skip(text, nameOf(Section::Pragmas)) ? Section::Pragmas : Section::Group;
    return {findSetting(section, lowercase(text)), group};
}

} // namespace

std::string_view nameOf(Section section) {
    static constexpr EnumNames<Section> names{{Section::Dataset, "dataset"},
                                              {Section::Run, "run"},
                                              {Section::Pragmas, "pragmas"},
                                              {Section::Group, "groups"},
                                              {Section::Variant, "variant"}};
    return names[section];
}

Key Key::of(Section section, std::string_view name, std::string group) {
    const Setting* setting = findSetting(section, name);
    if (!setting) {
        throw std::logic_error("no setting named " + std::string(name));
    }
    return {setting, std::move(group)};
}

Key Key::variant() {
    static const Setting setting{.section = Section::Variant,
                                 .name = "variant",
                                 .title = "Variant",
                                 .kind = Kind::Name,
                                 .effect = Effect::PerTrial,
                                 .help = "One of the experiment's named bundles of settings."};
    return {&setting};
}

Key Key::parse(std::string_view text, std::span<const std::string> groups) {
    if (lowercase(text) == variant().text()) {
        return variant();
    }
    if (Key key = lookUp(text, groups); key.setting) {
        if (key.setting->fileWide && !key.group.empty()) {
            throw InputError(std::string(key.setting->name) +
                             " belongs to the database file, so a group cannot have its own. Set " +
                             Key{key.setting}.text());
        }
        return key;
    }
    if (text.starts_with("operations.") || text.starts_with("checks.")) {
        throw InputError(quote(text) + " is no setting. To compare two ways of doing something, define both as "
                                       "operations and vary a group's do");
    }
    if (text == "profile") {
        throw InputError(
            "a profile is no setting. Use --profile, or to compare several, give each of the [[variants]] one");
    }
    std::vector<std::string> spellings;
    for (const std::vector<Key>& keys : {allKeys(groups), keysOfGroup(groupDefaults), std::vector{variant()}}) {
        std::ranges::transform(keys, std::back_inserter(spellings), &Key::text);
    }
    throw InputError("unknown setting " + quote(text) + didYouMean(text, spellings));
}

std::string Key::text() const {
    std::string path;
    if (!group.empty()) {
        path = group == groupDefaults ? "group_defaults." : "groups." + group + ".";
    }
    if (setting->section != Section::Group && setting->section != Section::Variant) {
        path.append(nameOf(setting->section)).append(".");
    }
    return path.append(setting->name);
}

std::optional<Key> Key::parent() const {
    if (group.empty() || (group == groupDefaults && setting->section != Section::Pragmas)) {
        return std::nullopt;
    }
    return Key{setting, group == groupDefaults ? "" : groupDefaults};
}

bool Key::isDatasetSource() const {
    return setting->section == Section::Dataset &&
           (setting->name == "name" || setting->kind == Kind::Sql || setting->kind == Kind::Path);
}

std::vector<Key> keysOfGroup(const std::string& group) {
    std::vector<Key> keys;
    for (const Section section : {Section::Group, Section::Pragmas}) {
        for (const Setting& setting : allSettings()) {
            if (setting.section == section && !setting.fileWide) {
                keys.push_back({&setting, group});
            }
        }
    }
    return keys;
}

std::vector<Key> allKeys(std::span<const std::string> groups) {
    std::vector<Key> keys;
    for (const Setting& setting : allSettings()) {
        if (setting.section != Section::Group) {
            keys.push_back({&setting});
        }
    }
    for (const std::string& group : groups) {
        std::ranges::move(keysOfGroup(group), std::back_inserter(keys));
    }
    return keys;
}

} // namespace pragmascope
