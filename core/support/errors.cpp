#include "core/support/errors.h"

#include <algorithm>

namespace pragmascope {

Place Place::within(std::string_view text, std::size_t offset) const {
    return line == 0 ? Place() : Place{file, line + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'))};
}

std::string ErrorMessage::text() const {
    std::string where = place.file;
    if (place.line > 0) {
        where += (where.empty() ? "line " : ":") + std::to_string(place.line);
    }
    return (where.empty() ? "" : where + ": ") + (subject.empty() ? "" : subject + ": ") + reason;
}

} // namespace pragmascope
