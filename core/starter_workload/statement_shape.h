#pragma once

// Separates a statement's shape from its values.

#include "core/support/sql_tokens.h"

#include <span>

namespace pragmascope {

/// Tokenizes like `tokensOf`, but takes Python's %s as one parameter.
std::vector<Token> valueTokensOf(std::string_view sql);

bool isAName(const Token& token);
bool isALiteral(const Token& token);
/// Whether the token is a minus that belongs to the number behind it.
bool isSignAt(std::span<const Token> tokens, std::size_t at);

/// Whether a pattern for `verb`, which is "like" or "glob", begins with a wildcard. No index can serve such a pattern.
bool beginsWithAWildcard(std::string_view pattern, std::string_view verb);

/// Statements have one shape if they differ only in values, spacing, quoting, letter case or the length of an IN list.
/// A pattern that begins with a wildcard makes another shape than one that does not.
std::string shapeOf(std::span<const Token> statement);

/// Whether the statement is about a framework's migrations or SQLite's own catalogue, or names no table at all.
bool isBookkeeping(std::span<const Token> statement);

} // namespace pragmascope
