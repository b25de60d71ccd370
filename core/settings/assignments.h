#pragma once

#include "core/settings/settings.h"

#include <functional>

namespace pragmascope {

struct Assignment {
    Key key;
    Value value;
    bool operator==(const Assignment&) const = default;
};

/// Holds values for some keys, in the order in which the keys were first set.
class Settings {
public:
    /// Setting one source of the dataset takes the others away.
    void set(const Key& key, Value value);
    void setAll(const Settings& others);
    void eraseIf(const std::function<bool(const Key&)>& unwanted);
    /// Says whether the key itself was set, as opposed to inherited.
    bool has(const Key& key) const;
    /// A key that was not set gives the value that it inherits (see Key::parent), or else its setting's fallback.
    const Value& operator[](const Key& key) const;

    /// Returns the value of a setting that is known to hold a T.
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
