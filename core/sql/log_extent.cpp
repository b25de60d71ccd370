#include "core/sql/log_extent.h"

#include "core/sql/log_text.h"
#include "core/sql/sql_splitting.h"
#include "core/support/spelling.h"

#include <algorithm>
#include <cctype>

namespace pragmascope {
namespace {

using namespace logtext;

/// The start of a line is enough to judge it by.
constexpr std::size_t longestJudged = 2000;

// SQL's keywords are written in one letter case, and an application's own messages begin like a sentence.
bool looksLikeProse(const Token& word, const Token& verb) {
    const auto isCapitalised = [](const Token& each) {
        return each.spelling.size() > 1 && std::isupper(static_cast<unsigned char>(each.spelling[0])) &&
               std::islower(static_cast<unsigned char>(each.spelling[1]));
    };
    return isCapitalised(word) && !isCapitalised(verb);
}

bool beginsAClause(std::string_view line) {
    const std::vector<Token> words = tokensOf(line.substr(0, longestJudged));
    return words.size() > 1 && words[1].text != ":" &&
           (words[0].isOneOf({"where", "and", "or", "from", "join", "on", "having", "limit", "offset", "set", "values",
                              "union", "returning"}) ||
            (words[0].isOneOf({"order", "group"}) && words[1].text == "by") || words[1].isOneOf({"join", "outer"}));
}

// Whether the first line of `rest` belongs to a statement that could have ended on the line before.
// In doubt the line belongs: text that is no SQL then fails its dry run with a note, but a lost WHERE goes unnoticed.
bool continuesAStatement(std::string_view rest, const Token& verb) {
    const std::string_view line = firstLineOf(rest);
    const std::vector<Token> tokens = tokensOf(line.substr(0, longestJudged));
    const Token& first = tokens.front();
    if (first.kind == Token::Kind::Sign) {
        const bool isAPath = line.size() > 1 && line[0] == '/' && std::isalpha(static_cast<unsigned char>(line[1]));
        return !isAPath && !startsWithAny(line, {"==", "=>", "-> ", "<--", "#", "{", "}", "]", "\\", "!!"});
    }
    // A line of one word may be an alias.
    const std::string_view clause = tokens.size() == 1 ? firstLineOf(past(rest.substr(line.size()))) : line;
    if (beginsAClause(clause)) {
        return true;
    }
    const bool isKeyword =
        needsMore(first) || beginsAStatement(first) ||
        first.isOneOf({"inner",  "left",    "right",   "full", "outer",  "cross",    "natural", "group", "order",
                       "window", "values",  "default", "asc",  "desc",   "nulls",    "indexed", "over",  "filter",
                       "isnull", "notnull", "regexp",  "null", "exists", "conflict", "nothing"});
    if (isKeyword && !looksLikeProse(first, verb)) {
        return true;
    }
    const bool hasAClause = std::ranges::any_of(tokens, [&](const Token& each) {
        return each.isOneOf({"where", "join", "set", "limit"}) &&
               (each.spelling == uppercase(each.text) || (verb.spelling == verb.text && !looksLikeProse(first, verb)));
    });
    // An exception's message quotes the statement that failed, after a colon.
    return hasAClause && line.find(": ") == nowhere;
}

// A pragma can end with ON, and a statement with RETURNING *.
bool isUnfinished(const Token& last, const Token& verb) {
    return needsMore(last) && verb.text != "pragma" && (last.text != "*" || last.depth > 0 || verb.text == "select");
}

// `rest` begins with the token that follows `last`.
bool endsBefore(std::string_view rest, const Token& token, const Token& last, const Token& verb, bool beginsALine) {
    if (last.text == ";") {
        return !startsLikeSql(rest) && (token.text != "end" || verb.text != "create");
    }
    return beginsALine && !isUnfinished(last, verb) && !continuesAStatement(rest, verb);
}

} // namespace

bool startsLikeSql(std::string_view text) {
    text = text.substr(0, longestJudged);
    Tokenizer tokenizer(text);
    const Token verb = tokenizer.next().value_or(Token{});
    if (!beginsAStatement(verb)) {
        return false;
    }
    const Token second = tokenizer.next().value_or(Token{});
    const auto comesSoon = [&](std::initializer_list<std::string_view> words) {
        std::optional<Token> token = tokenizer.next();
        for (int count = 0; token && !token->isOneOf(words) && count < 5; ++count) {
            token = tokenizer.next();
        }
        return token && token->isOneOf(words);
    };
    if (verb.isOneOf({"begin", "commit", "end", "rollback", "vacuum", "analyze"})) {
        return past(firstLineOf(text.substr(verb.offset + verb.spelling.size())), " ").empty() ||
               second.isOneOf({";", "transaction", "deferred", "immediate", "exclusive", "to"});
    }
    if (verb.isOneOf({"create", "drop", "alter"})) {
        return second.isOneOf({"table", "index", "unique", "view", "trigger", "virtual", "temp", "temporary"});
    }
    if (verb.isOneOf({"insert", "replace", "delete"})) {
        return second.isOneOf({"into", "or", "from"});
    }
    if (verb.isOneOf({"update", "with"})) {
        return comesSoon({verb.text == "with" ? "(" : "set"});
    }
    return verb.spelling == uppercase(verb.text) || verb.isOneOf({"pragma", "savepoint"}) ||
           (verb.text == "select" && (second.kind != Token::Kind::Word || comesSoon({"from", "(", ",", "."})));
}

bool mentionsAQuery(std::string_view line) {
    return (contains(line, "SELECT ") && contains(line, " FROM ")) || contains(line, "INSERT INTO ") ||
           contains(line, "DELETE FROM ") || (contains(line, "UPDATE ") && contains(line, " SET ")) ||
           (contains(line, "select ") && contains(line, " from \"")) || contains(line, "insert into \"") ||
           contains(line, "delete from \"") || contains(line, "\" set \"");
}

// A semicolon that is added after SQL with an open quote becomes part of the quoted text.
bool hasClosedQuotes(std::string_view sql) {
    const std::string extended = std::string(sql) + "\n;";
    std::string_view rest = extended;
    while (rest.size() > 1) {
        rest.remove_prefix(lexemeAt(rest).length);
    }
    return rest == ";";
}

std::optional<std::size_t> lengthOfLoggedSql(std::string_view text, EndOfSql isEnd) {
    Tokenizer tokenizer(text);
    const std::optional<Token> verb = tokenizer.next();
    if (!verb) {
        return 0;
    }
    Token last = *verb;
    const auto end = [&] { return last.offset + last.spelling.size(); };
    while (std::optional<Token> token = tokenizer.next()) {
        const std::string_view rest = text.substr(token->offset);
        const bool beginsALine = contains(text.substr(end(), token->offset - end()), "\n");
        if ((isEnd && isEnd(rest)) || endsBefore(rest, *token, last, *verb, beginsALine)) {
            break;
        }
        last = std::move(*token);
    }
    // An open bracket or a last AND shows that the log was cut.
    return hasClosedQuotes(last.spelling) && !isUnfinished(last, *verb) ? std::optional(end()) : std::nullopt;
}

} // namespace pragmascope
