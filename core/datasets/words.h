#pragma once

#include "core/support/random.h"

#include <string_view>

namespace pragmascope {

constexpr std::int64_t longestWords = 64 << 10;

/// From `shortest` to `longest` bytes of English words, at most `longestWords`. The text is a view into one fixed
/// passage, so drawing it allocates nothing. Safe from any thread.
std::string_view randomWords(Random& random, std::int64_t shortest, std::int64_t longest);

} // namespace pragmascope
