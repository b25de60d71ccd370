#pragma once

// Tells where SQL begins and ends among a log's other text, when nothing marks it.

#include <optional>
#include <string_view>

namespace pragmascope {

/// Tells SQL from a message that merely begins with one of its verbs, such as "Update finished".
bool startsLikeSql(std::string_view text);

/// Whether a line seems to hold a query anywhere.
bool mentionsAQuery(std::string_view line);

/// Whether every quote and comment is closed.
bool hasClosedQuotes(std::string_view sql);

/// Is given the text from each token on, and says whether that text is the logger's and no longer SQL.
using EndOfSql = bool (*)(std::string_view rest);

/// Measures the one or more statements that the text begins with. Returns nothing if a quote is never closed.
std::optional<std::size_t> lengthOfLoggedSql(std::string_view text, EndOfSql isEnd = nullptr);

} // namespace pragmascope
