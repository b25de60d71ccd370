#pragma once

#include <string>
#include <vector>

namespace pragmascope::sandbox {

struct Term {
    std::string id; ///< A lesson links to the term by this id, after a #: "busy-timeout".
    std::string name;
    std::string definition; ///< The definition is plain text.
};

/// Returns the terms of resources/lessons/glossary.md, in that file's order.
const std::vector<Term>& glossary();
/// Finds a term by its id, in any letter case. Returns null if there is none.
const Term* termOf(std::string_view id);

} // namespace pragmascope::sandbox
