#pragma once

#include "core/support/time.h"

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace pragmascope {

/// No value of ours: SQLite's own default, or one worked out when the trial starts.
struct Unset {
    bool operator==(const Unset&) const = default;
};

/// A setting's value. Its Kind decides which alternative it holds, so equal values compare equal however they were
/// spelt.
using Value = std::variant<Unset, bool, std::int64_t, double, Duration, std::string>;
using Values = std::vector<Value>;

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
};

constexpr std::string_view flatOut = "max";

} // namespace pragmascope
