#pragma once

#include "core/support/random.h"

#include <string_view>

namespace pragmascope {

constexpr std::int64_t longestWords = 64 << 10;

/// Returns from `shortest` to `longest` bytes of English words, at most `longestWords`. The text is a view into one
/// fixed passage, so drawing it allocates nothing. Any thread may call this.
std::string_view randomWords(Random& random, std::int64_t shortest, std::int64_t longest);

} // namespace pragmascope
