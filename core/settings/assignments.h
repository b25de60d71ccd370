#pragma once

#include "core/settings/settings.h"

#include <functional>

namespace pragmascope {

struct Assignment {
    Key key;
    Value value;
    bool operator==(const Assignment&) const = default;
};

/// Values for some keys, in the order in which they were first set.
class Settings {
public:
    /// Setting one source of the dataset takes the others away.
    void set(const Key& key, Value value);
    void eraseIf(const std::function<bool(const Key&)>& unwanted);
    /// Whether this very key was set.
    bool has(const Key& key) const;
    /// If it was not set: what it inherits (see Key::parent), else the setting's fallback.
    const Value& operator[](const Key& key) const;

    /// For a setting of the table that is known to hold a T.
    template <class T>
    const T& get(Section section, std::string_view name, const std::string& group = {}) const {
        return std::get<T>((*this)[Key::of(section, name, group)]);
    }

    auto begin() const { return assignments_.begin(); }
    auto end() const { return assignments_.end(); }
    bool operator==(const Settings&) const = default;

private:
    std::vector<Assignment> assignments_;
};

} // namespace pragmascope
