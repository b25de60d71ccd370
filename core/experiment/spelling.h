#pragma once

// Small helpers for text that people type, and for the messages that answer it. Letter case means ASCII's.

#include <span>
#include <string>
#include <vector>

namespace pragmascope {

std::string lowercase(std::string_view text);
std::string uppercase(std::string_view text);
std::string capitalised(std::string text);
std::string_view trimmed(std::string_view text);

/// Trimmed, and without one pair of single or double quotes around it.
std::string_view unquoted(std::string_view text);

/// The parts between commas, untrimmed. A comma in braces, or in a part that begins with a quote, is part of the text.
std::vector<std::string_view> splitList(std::string_view text);

/// In double quotes, cut short if it is long, with control characters made harmless.
std::string quote(std::string_view text);

/// "a", "a or b", "a, b or c".
std::string listOf(std::span<const std::string> items, std::string_view conjunction);

/// `; did you mean "x"?` for the candidate nearest to `typed`. Empty if there are no candidates.
std::string didYouMean(std::string_view typed, std::span<const std::string> candidates);

} // namespace pragmascope
