#pragma once

// Tells where the statements of a text end, when their semicolons may be missing.

#include "core/support/sql_tokens.h"

namespace pragmascope {

bool beginsAStatement(const Token& token);
/// Whether no statement could end with this token: it is in brackets, or is a comma, an operator or such a word as AND.
bool needsMore(const Token& token);

/// Without their semicolons. A statement also ends where a line begins a new one.
std::vector<std::string> statementsInSql(std::string_view text);

} // namespace pragmascope
