#pragma once

// Reads the rows of one page from its bytes. A page that breaks any rule of the format is called damaged, and gives
// none.

#include "core/protocol/operation_spec.h"
#include "core/protocol/sandbox_state.h"

namespace pragmascope::sandbox {

struct PageRow {
    std::optional<std::int64_t> rowid{};
    /// A long text ends in "…", a long blob is given by its size, and a value on an overflow page is only "…".
    std::vector<Literal> values{};
    std::uint32_t continuesOn = 0; ///< This is the row's first overflow page, or zero.
    std::size_t digest = 0;        ///< This is a hash of the row's bytes on the page.
    bool changed = false;
};

enum class PageUse {
    Absent,  ///< The page has no such version.
    NotKept, ///< The sandbox has seen too many pages to keep this one's bytes.
    Rows,
    IndexEntries,
    Branch, ///< The page points to the pages below it. In an index it also has entries.
    Overflow,
    Unused, ///< The page has no rows of its own, and nothing is known to lead to it.
    Free,
    PointerMap,
    Damaged,
};

struct PageContent {
    PageUse use = PageUse::Absent;
    std::vector<std::string> columns{}; ///< This is empty where the names are not known.
    std::vector<PageRow> rows{};
    std::vector<std::uint32_t> pointsTo{}; ///< These are the pages below a branch, or the next overflow page.
    std::vector<PageRow> removed{};        ///< Only a comparison with an earlier version fills this in.
};

/// Accepts any bytes. `number` counts from 1.
PageContent decodePage(std::string_view bytes, std::uint32_t number, const PageOwner& owner,
                       TextEncoding encoding = TextEncoding::Utf8);

} // namespace pragmascope::sandbox
