// Every pragma that the program knows. The settings table, the guard on untrusted SQL and --pragmas all read it.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace pragmascope {

/// What the guard lets untrusted SQL do with a pragma. The guard refuses any pragma that has no row.
enum class PragmaAccess {
    Refused,
    Tuning,   ///< Any SQL may read it. A dataset's script and the sandbox may also set it, but an operation may not.
    Harmless, ///< Any SQL may run it.
};

enum class PragmaType {
    Keyword,
    NumberedKeyword, ///< SQLite also takes and reports a keyword as its position in `choices`.
    Switch,
    Count,
    Bytes,
    PageSize,
    CacheSize,
    Milliseconds,
};

struct PragmaSpec {
    std::string_view name; ///< The name is in lower case.
    PragmaAccess access = PragmaAccess::Refused;
    /// Applications often set this pragma but it is not a setting, so --pragmas skips it without an error.
    bool ignoredWhenPasted = false;

    /// A pragma with a type is a setting under [pragmas]. The fields after `live` mean what those of Setting do.
    std::optional<PragmaType> type{};
    bool live = true; ///< Live play can change the pragma.
    std::string_view title{};
    double least = 0;
    double most = 0;
    std::vector<std::string_view> choices{};
    bool fileWide = false;
    std::vector<std::string_view> suggestions{};
    std::string_view labelPrefix{};
    std::string_view help{};
    std::string_view tradeOff{};
};

/// Pragmas that are settings are applied in this order. Any thread may call this function and the next.
std::span<const PragmaSpec> allPragmas();

/// Returns null for a pragma that has no row. The name may be in any letter case.
const PragmaSpec* findPragma(std::string_view name);

} // namespace pragmascope
