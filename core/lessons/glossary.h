#pragma once

#include <string>
#include <vector>

namespace pragmascope::sandbox {

struct Term {
    std::string id; ///< What a lesson links to, after a #: "busy-timeout".
    std::string name;
    std::string definition; ///< Plain text.
};

/// From resources/lessons/glossary.md, in its order.
const std::vector<Term>& glossary();
/// By its id, in any letter case. Null if there is none.
const Term* termOf(std::string_view id);

} // namespace pragmascope::sandbox
