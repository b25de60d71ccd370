#include "core/advice/query_log.h"

#include "core/experiment/sql_tokens.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <algorithm>

namespace pragmascope {
namespace {

bool beginsAStatement(const Token& token) {
    return token.isOneOf({"select", "insert", "update", "delete", "replace", "with", "begin", "commit", "end",
                          "rollback", "savepoint", "release", "pragma", "create", "drop", "alter", "analyze", "vacuum",
                          "explain"});
}

std::string withoutColours(std::string_view text) {
    std::string plain;
    for (auto at = text.find("\x1b["); at != std::string_view::npos; at = text.find("\x1b[")) {
        plain += text.substr(0, at);
        text.remove_prefix(std::min(text.find_first_not_of("0123456789;", at + 2), text.size() - 1) + 1);
    }
    return plain.append(text);
}

// What follows the time that a log puts before each statement: Rails's "(0.3ms)", or Django's "(0.001)".
std::optional<std::string_view> statementInLogLine(std::string_view line) {
    const std::optional<Token> first = Tokenizer(line).next();
    // A model can be named like a keyword, as in "Release Load (0.1ms)".
    const bool isSql = first && beginsAStatement(*first) && !line.starts_with("  ");
    for (auto open = line.find('('); open != std::string_view::npos && !isSql; open = line.find('(', open + 1)) {
        const std::string_view inside = line.substr(open + 1, 16);
        const std::size_t digits = std::min(inside.find_first_not_of("0123456789."), inside.size());
        const std::size_t end = digits + (inside.substr(digits).starts_with("ms") ? 2 : 0);
        if (inside.substr(0, digits).find('.') != std::string_view::npos && inside.substr(end).starts_with(") ")) {
            const std::string_view sql = trimmed(line.substr(open + end + 2));
            const std::optional<Token> word = Tokenizer(sql).next();
            return word && beginsAStatement(*word) ? std::optional(sql) : std::nullopt;
        }
    }
    return std::nullopt;
}

// A limit is part of what a query is, so it is taken from the values that Rails lists behind it.
std::string withoutItsValues(const std::string& logged) {
    const std::size_t end = std::min({logged.rfind("; args="), logged.find("  [["), logged.size()});
    std::string sql = logged.substr(0, end);
    for (const std::string word : {"LIMIT", "OFFSET"}) {
        if (const auto at = logged.find("[\"" + word + "\", ", end); at != std::string::npos) {
            const std::size_t begin = at + word.size() + 5;
            const std::string placeholder = word + " ?";
            const std::string stated = (word + " ").append(logged, begin, logged.find(']', begin) - begin);
            sql = replaceAll(sql, placeholder, stated);
        }
    }
    return sql;
}

bool continues(std::string_view sql, std::string_view line) {
    if (sql.find("; args=") != std::string_view::npos || sql.ends_with("]]")) {
        return false;
    }
    const std::optional<Token> first = Tokenizer(line).next();
    return first && (std::ranges::count(sql, '(') > std::ranges::count(sql, ')') || sql.ends_with(',') ||
                     first->isOneOf({"from", "where", "join", "inner", "left", "on", "and", "or", "group", "having",
                                     "order", "limit", "set", "values", "union", "returning"}));
}

// Empty if no line is a log's.
std::vector<std::string> statementsInLog(std::string_view text) {
    std::vector<std::string> statements;
    bool open = false;
    for (std::size_t begin = 0; begin < text.size();) {
        const std::string_view line = text.substr(begin, text.find('\n', begin) - begin);
        begin += line.size() + 1;
        if (const auto sql = statementInLogLine(line)) {
            // What Rails answers from its own cache never reaches SQLite.
            open = line.substr(0, sql->data() - line.data()).find("CACHE ") == std::string_view::npos;
            if (open) {
                statements.emplace_back(*sql);
            }
        } else if (open = open && continues(statements.back(), line); open) {
            statements.back().append("\n").append(trimmed(line));
        }
    }
    std::ranges::transform(statements, statements.begin(), withoutItsValues);
    return statements;
}

/// Tells where statements end when their semicolons may be missing.
class Splitter {
public:
    /// For the first token of a line.
    bool isANewStatement(const Token& token, std::string_view behindIt) const {
        const bool followsOn = last_.isOneOf({"union", "all", "except", "intersect", "do", "or", "explain", "plan"});
        if (token.depth > 0 || !beginsAStatement(token) || inTrigger_ || followsOn || behindIt.starts_with('(')) {
            return false;
        }
        return token.text == "end" ? cases_ == 0 : !lacksBody_ && last_.text != "as";
    }

    bool isTheEnd(const Token& token) const {
        return token.text == ";" && (!inTrigger_ || (last_.text == "end" && bodyEnded_));
    }

    void take(const Token& token) {
        if (token.depth == 0 && token.kind == Token::Kind::Word) {
            inTrigger_ = inTrigger_ || (token.text == "trigger" && last_.isOneOf({"create", "temp", "temporary"}));
            cases_ += static_cast<int>(token.text == "case") - static_cast<int>(token.text == "end" && cases_ > 0);
            if (token.isOneOf({"with", "into"})) {
                lacksBody_ = true;
            } else if (token.isOneOf({"select", "values", "update", "delete"})) {
                lacksBody_ = false;
            }
        }
        bodyEnded_ = last_.text == ";";
        last_ = token;
    }

private:
    Token last_;
    int cases_ = 0;
    bool lacksBody_ = false; ///< A WITH has yet to get to its statement, or an INSERT to its rows.
    bool inTrigger_ = false;
    bool bodyEnded_ = false;
};

std::vector<std::string> statementsInSql(std::string_view text) {
    std::vector<std::string> statements;
    Splitter splitter;
    std::optional<std::size_t> begin;
    std::size_t end = 0;
    const auto finish = [&] {
        if (begin) {
            statements.emplace_back(text.substr(*begin, end - *begin));
        }
        begin.reset();
        splitter = {};
    };
    for (Tokenizer tokenizer(text); const std::optional<Token> token = tokenizer.next();) {
        const std::size_t tokenEnd = token->offset + token->spelling.size();
        const bool beginsALine = text.substr(end, token->offset - end).find('\n') != std::string_view::npos;
        if (splitter.isTheEnd(*token)) {
            finish();
        } else {
            if (beginsALine &&
                splitter.isANewStatement(*token, text.substr(tokenEnd, token->text == "replace" ? 1 : 0))) {
                finish();
            }
            begin = begin.value_or(token->offset);
            splitter.take(*token);
        }
        end = tokenEnd;
    }
    finish();
    return statements;
}

} // namespace

std::vector<std::string> statementsIn(std::string_view bytes) {
    if (bytes.size() > largestQueryFile) {
        throw InputError("it is larger than 64 MiB, which is the limit for queries. The end of a log will do");
    }
    const std::string text = withoutColours(plainUtf8(bytes));
    if (text.find('\0') != std::string::npos) {
        throw InputError("it is not text: it holds a zero byte");
    }
    std::vector<std::string> statements = statementsInLog(text);
    if (statements.empty()) {
        statements = statementsInSql(withPlainSpaces(replaceAll(replaceAll(text, "```sql\n", "\n"), "```", "")));
    }
    return statements;
}

} // namespace pragmascope
