#pragma once

// Small helpers for text that people type, and for the messages that answer it. Letter case means ASCII's.

#include <span>
#include <string>
#include <vector>

namespace pragmascope {

std::string lowercase(std::string_view text);
std::string uppercase(std::string_view text);
/// Unless it begins with a percentile, a file's name or a key, which keep their spelling.
std::string capitalised(std::string text);
std::string_view trimmed(std::string_view text);

/// Trimmed, and without one pair of single or double quotes around it.
std::string_view unquoted(std::string_view text);

/// The parts between commas, untrimmed. A comma in braces, or in a part that begins with a quote, is part of the text.
std::vector<std::string_view> splitList(std::string_view text);

/// In double quotes, cut short if it is long, with control characters made harmless.
std::string quote(std::string_view text);

/// As an SQL identifier, and as an SQL string, whatever it holds.
std::string sqlName(std::string_view name);
std::string sqlText(std::string_view text);
std::string hexadecimal(std::span<const char> bytes);

/// "a", "a or b", "a, b or c".
std::string listOf(std::span<const std::string> items, std::string_view conjunction);

/// `; did you mean "x"?` for the candidate nearest to `typed`. Empty if there are no candidates.
std::string didYouMean(std::string_view typed, std::span<const std::string> candidates);

} // namespace pragmascope
