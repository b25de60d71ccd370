#include "core/operations/check_source.h"

#include <cmath>

namespace pragmascope {

void CheckReading::take(const sqlite::ValueView& value) {
    const auto* real = std::get_if<double>(&value);
    if (found_) {
        refuse_("its query gives several rows, and must give one");
    } else if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        found_ = *whole;
    } else if (real && std::abs(*real) < 1e15 && *real == std::floor(*real)) {
        found_ = std::llround(*real);
    } else if (std::holds_alternative<std::monostate>(value)) {
        found_ = 0;
    } else {
        refuse_("its query must give a whole number");
    }
}

} // namespace pragmascope
