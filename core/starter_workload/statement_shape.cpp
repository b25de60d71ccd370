#include "core/starter_workload/statement_shape.h"

#include "core/support/spelling.h"

#include <algorithm>
#include <array>

namespace pragmascope {

bool isAName(const Token& token) {
    return token.kind == Token::Kind::Word || token.kind == Token::Kind::QuotedName;
}

bool isALiteral(const Token& token) {
    return token.kind == Token::Kind::Text || token.kind == Token::Kind::Number || token.kind == Token::Kind::Blob ||
           token.kind == Token::Kind::Parameter;
}

bool isSignAt(std::span<const Token> tokens, std::size_t at) {
    return at > 0 && at + 1 < tokens.size() && tokens[at].text == "-" && tokens[at + 1].kind == Token::Kind::Number &&
           ((tokens[at - 1].kind == Token::Kind::Sign && tokens[at - 1].text != ")") ||
            tokens[at - 1].isOneOf({"between", "and"}));
}

std::vector<Token> valueTokensOf(std::string_view sql) {
    std::vector<Token> tokens;
    for (Tokenizer tokenizer(sql); std::optional<Token> token = tokenizer.next();) {
        if (token->text == "s" && token->offset > 0 && sql[token->offset - 1] == '%') {
            tokens.back().kind = Token::Kind::Parameter;
            tokens.back().spelling = sql.substr(token->offset - 1, 2);
        } else {
            tokens.push_back(std::move(*token));
        }
    }
    return tokens;
}

bool beginsWithAWildcard(std::string_view pattern, std::string_view verb) {
    return pattern.find_first_of(verb == "like" ? "%_" : "*?[") == 0;
}

std::string shapeOf(std::span<const Token> statement) {
    std::string shape;
    for (std::size_t at = 0; at < statement.size(); ++at) {
        const Token& token = statement[at];
        if (isSignAt(statement, at)) {
            continue;
        }
        if (!isALiteral(token)) {
            shape += lowercase(token.content()) + ' ';
        } else if (at > 0 && statement[at - 1].isOneOf({"like", "glob"}) && token.kind == Token::Kind::Text &&
                   beginsWithAWildcard(token.content(), statement[at - 1].text)) {
            shape += "%? ";
        } else if (shape.ends_with("in ( ? , ")) {
            shape.resize(shape.size() - 2);
        } else {
            shape += "? ";
        }
    }
    return shape;
}

bool isBookkeeping(std::span<const Token> statement) {
    static constexpr std::array<std::string_view, 14> ledgers{
        "schema_migrations",  "ar_internal_metadata",  "django_migrations",  "alembic_version",
        "_prisma_migrations", "__efmigrationshistory", "__efmigrationslock", "sequelizemeta",
        "migrations",         "knex_migrations",       "sqlite_master",      "sqlite_schema",
        "sqlite_temp_master", "sqlite_temp_schema"};
    bool namesATable = false;
    for (std::size_t at = 1; at < statement.size(); ++at) {
        if (statement[at - 1].isOneOf({"from", "join", "into", "update"})) {
            const bool hasASchema = at + 2 < statement.size() && statement[at + 1].text == ".";
            const std::string name = lowercase(statement[hasASchema ? at + 2 : at].content());
            // Only a virtual table's own SQL writes its schema as a text, as in 'main'.'notes_config'.
            if ((hasASchema && statement[at].kind == Token::Kind::Text) || std::ranges::count(ledgers, name) > 0 ||
                name.starts_with("pragma_")) {
                return true;
            }
            namesATable = true;
        }
    }
    return !namesATable;
}

} // namespace pragmascope
