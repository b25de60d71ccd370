#pragma once

#include "core/protocol/sandbox_state.h"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace pragmascope::sandbox {

/// Returns a page's bytes, or none. The bytes need stay valid only until the next call.
using PageSource = std::function<std::string_view(std::uint32_t page)>;

struct OwnedPages {
    std::string owner; ///< A table or an index, "schema", "free" or "pointer map".
    OwnerKind kind = OwnerKind::Unknown;
    std::string sql{}; ///< This is the statement that made a table.
    std::vector<std::uint32_t> pages{};
};

/// Walks the b-trees of a database of `pageCount` pages. Asking SQLite would add a reader, whose lock would show in the
/// sandbox. Any bytes are accepted: a page that nothing leads to is left out, and none is listed twice.
std::vector<OwnedPages> pageOwnersOf(const PageSource& source, std::uint32_t pageCount);

} // namespace pragmascope::sandbox
