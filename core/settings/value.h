#pragma once

#include "core/protocol/pragma_table.h"
#include "core/support/time.h"

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace pragmascope {

/// Unset leaves a setting to SQLite's own default, or to a value worked out when the trial starts.
struct Unset {
    bool operator==(const Unset&) const = default;
};

/// A setting's value. Its Kind decides which alternative it holds, so equal values compare equal however they were
/// spelt.
using Value = std::variant<Unset, bool, std::int64_t, double, Duration, std::string>;
using Values = std::vector<Value>;

/// Says whether values of this kind are the user's own words, in which letter case, quotes and commas may matter.
constexpr bool holdsText(Kind kind) {
    return kind >= Kind::Mix;
}

constexpr std::string_view flatOut = "max";
constexpr std::string_view automatic = "auto";

} // namespace pragmascope
