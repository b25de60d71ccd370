#pragma once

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

// GCC takes the scoped Mix and Sql for shadows of the types with those names.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
enum class Kind {
    Choice,       ///< std::string, one of the setting's choices
    Switch,       ///< bool
    Count,        ///< std::int64_t
    Number,       ///< double
    Bytes,        ///< std::int64_t
    PageSize,     ///< std::int64_t, a power of two
    CacheSize,    ///< std::int64_t, as SQLite takes it: pages, or KiB if negative
    Milliseconds, ///< std::int64_t
    Time,         ///< Duration
    Rate,         ///< double, a second; or the string `flatOut`
    Word,         ///< std::string, a library's name, in lower case
    Mix,          ///< std::string, the canonical text of a Mix
    Name,         ///< std::string, a variant's name
    Path,         ///< std::string, absolute
    Sql,          ///< std::string
};
#pragma GCC diagnostic pop

/// Says whether values of this kind are the user's own words, in which letter case, quotes and commas may matter.
constexpr bool holdsText(Kind kind) {
    return kind >= Kind::Mix;
}

constexpr std::string_view flatOut = "max";

} // namespace pragmascope
