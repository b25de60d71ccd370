#include "core/experiment/settings.h"

#include "core/experiment/spelling.h"
#include "core/support/errors.h"

#include <algorithm>

namespace pragmascope {

std::string_view nameOf(Section section) {
    switch (section) {
    case Section::Dataset:
        return "dataset";
    case Section::Run:
        return "run";
    case Section::Pragmas:
        return "pragmas";
    case Section::Group:
        break;
    }
    return "groups";
}

Key Key::of(Section section, std::string_view name, std::string group) {
    for (const Setting& setting : allSettings()) {
        if (setting.section == section && setting.name == name) {
            return {&setting, std::move(group)};
        }
    }
    throw std::logic_error("no setting named " + std::string(name));
}

Key Key::parse(std::string_view text, std::span<const std::string> groups) {
    std::vector<std::string> spellings;
    for (Key& key : allKeys(groups)) {
        if (spellings.emplace_back(key.text()) == text) {
            return std::move(key);
        }
    }
    throw InputError("unknown setting " + quote(text) + didYouMean(text, spellings));
}

std::string Key::text() const {
    return std::string(nameOf(setting->section)) + "." + (group.empty() ? "" : group + ".") +
           std::string(setting->name);
}

std::vector<Key> allKeys(std::span<const std::string> groups) {
    std::vector<Key> keys;
    for (const Setting& setting : allSettings()) {
        if (setting.section != Section::Group) {
            keys.push_back({&setting});
        }
    }
    for (const std::string& group : groups) {
        for (const Setting& setting : allSettings()) {
            if (setting.section == Section::Group) {
                keys.push_back({&setting, group});
            }
        }
    }
    return keys;
}

} // namespace pragmascope
