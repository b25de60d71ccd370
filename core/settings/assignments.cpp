#include "core/settings/assignments.h"

#include <algorithm>

namespace pragmascope {

void Settings::set(const Key& key, Value value) {
    if (key.isDatasetSource() && value != Value()) {
        eraseIf([&](const Key& other) { return other.isDatasetSource() && other != key; });
    }
    if (const auto found = std::ranges::find(assignments_, key, &Assignment::key); found != assignments_.end()) {
        found->value = std::move(value);
    } else {
        assignments_.push_back({key, std::move(value)});
    }
}

void Settings::setAll(const Settings& others) {
    for (const auto& [key, value] : others) {
        set(key, value);
    }
}

void Settings::eraseIf(const std::function<bool(const Key&)>& unwanted) {
    std::erase_if(assignments_, [&](const Assignment& each) { return unwanted(each.key); });
}

bool Settings::has(const Key& key) const {
    return std::ranges::find(assignments_, key, &Assignment::key) != assignments_.end();
}

const Value& Settings::operator[](const Key& key) const {
    if (const auto found = std::ranges::find(assignments_, key, &Assignment::key); found != assignments_.end()) {
        return found->value;
    }
    const std::optional<Key> parent = key.parent();
    return parent ? (*this)[*parent] : key.setting->fallback;
}

} // namespace pragmascope
