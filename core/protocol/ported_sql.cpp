#include "core/protocol/ported_sql.h"

#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"

#include <algorithm>
#include <utility>

namespace pragmascope {
namespace {

// Starter workloads use OR IGNORE. For an UPDATE it has no counterpart, so there a conflict counts as a failure.
void portOrIgnore(std::string& text) {
    constexpr std::string_view clause = " or ignore";
    constexpr std::size_t verbLength = 6;
    const std::string folded = lowercase(text);
    const bool inserts = folded.starts_with("insert or ignore ") && folded.find(" returning ") == std::string::npos &&
                         folded.find(" on conflict") == std::string::npos;
    if (inserts || folded.starts_with("update or ignore ")) {
        text.erase(verbLength, clause.size()).append(inserts ? " ON CONFLICT DO NOTHING" : "");
    }
}

} // namespace

std::vector<PortedStatement> portedStatementsOf(std::string_view sql) {
    using enum Token::Kind;
    std::vector<PortedStatement> statements;
    Token latest{.text = ";"};
    for (Tokenizer tokenizer(sql, Quoting::Postgres); const auto token = tokenizer.next();) {
        const Token last = std::exchange(latest, *token);
        if (token->text == ";") {
            continue;
        }
        // Joined to a word, a dollar sign would be part of it.
        const bool wouldJoin =
            token->kind == Parameter && (last.kind == Word || last.kind == Number || last.kind == Parameter);
        if (last.text == ";") {
            statements.push_back({.offset = token->offset});
        } else if (wouldJoin || token->offset > last.offset + last.spelling.size()) {
            statements.back().text += ' ';
        }
        PortedStatement& statement = statements.back();
        if (token->kind == Parameter) {
            statement.parameters.emplace_back(token->spelling.substr(1));
            statement.text += "$" + std::to_string(statement.parameters.size());
        } else {
            statement.text += token->kind == QuotedName ? portedName(token->content()) : token->spelling;
        }
    }
    std::ranges::for_each(statements, portOrIgnore, &PortedStatement::text);
    return statements;
}

std::string portedName(std::string_view name) {
    return sqlName(lowercase(name));
}

} // namespace pragmascope
