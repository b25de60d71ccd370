// GORM prints "[0.300ms] [rows:1] SELECT …" under a line with the caller and any error. The values are written in,
// but older SQLite drivers put texts in double quotes, which SQL keeps for names.

#include "core/sql/log_formats.h"
#include "core/sql/log_text.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"
#include "core/support/text_file.h"

namespace pragmascope {
namespace {

using namespace logtext;

bool isAComparison(const Token& token) {
    return token.isOneOf({"=", "<", ">", "!", "like", "glob", "match", "regexp", "between", "in", "is"});
}

/// Tells GORM's texts from the quoted names of SQL that the application wrote itself.
class GormTextFinder {
public:
    /// Must be given each token in turn.
    bool isText(const Token& before, const Token& token, const Token& after) {
        if (token.kind == Token::Kind::Word && token.isOneOf({"into", "values", "in", "select", "where", "by", "on"})) {
            clause_ = token.text;
        }
        if (!token.spelling.starts_with('"')) {
            return token.kind == Token::Kind::Text;
        }
        const bool isValue = before.text != "." && after.text != "." && standsAsAValue(before, after);
        quotesNames_ = quotesNames_ || !isValue;
        return isValue;
    }

private:
    bool standsAsAValue(const Token& before, const Token& after) const {
        if (isAComparison(before) || before.isOneOf({"|", "+", "then", "else", "escape"})) {
            return true;
        }
        if (clause_ == "into" || clause_.empty() || isAComparison(after) || after.isOneOf({"not", "from"})) {
            return false;
        }
        const bool isInAList = !quotesNames_ || clause_ == "values" || clause_ == "in";
        return before.text == "and" || (before.isOneOf({"(", ",", "when"}) && isInAList);
    }

    std::string clause_;
    bool quotesNames_ = false;
};

// Returns nothing if a word follows a closing quote, which shows that the quotes were paired wrongly.
std::optional<std::string> withSingleQuotes(std::string_view sql) {
    const std::vector<Token> tokens = tokensOf(sql);
    const Token none;
    GormTextFinder finder;
    std::string result;
    std::size_t copied = 0;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        const Token& after = index + 1 < tokens.size() ? tokens[index + 1] : none;
        if (!finder.isText(index > 0 ? tokens[index - 1] : none, token, after)) {
            continue;
        }
        result += sql.substr(copied, token.offset - copied);
        result += token.content() == "<binary>" ? "?" : sqlText(token.content());
        copied = token.offset + token.spelling.size();
        if (token.kind != Token::Kind::Text && after.offset == copied && after.kind != Token::Kind::Sign) {
            return std::nullopt;
        }
    }
    return result.append(sql.substr(copied));
}

// Within single quotes, a backslash before a double quote is part of the text.
bool mayEscapeQuotes(std::string_view body) {
    for (const std::size_t rest = body.size() - std::min(body.find(R"(\")"), body.size()); rest > 0;) {
        const std::size_t length = lexemeAt(body).length;
        if (body.size() - length < rest) {
            return body.starts_with('"');
        }
        body.remove_prefix(length);
    }
    return false;
}

bool readGormEntry(const LogEntry& entry, std::string_view body, LogCollector& collector) {
    const std::optional<std::size_t> length = lengthOfLoggedSql(body);
    const std::optional<std::string> sql = length ? withSingleQuotes(body.substr(0, *length)) : std::nullopt;
    if (sql) {
        collector.add(entry, *sql, LogWorker{});
        collector.passOver(entry, *length);
    }
    return sql.has_value();
}

} // namespace

LogEntries gormEntries(std::string_view text) {
    return entriesOf(text, [](std::string_view line, std::string_view) -> std::optional<std::size_t> {
        constexpr std::string_view mark = "ms] [rows:";
        const std::optional<std::size_t> at = findMark(line, mark);
        const std::size_t end = at ? line.find(']', *at + mark.size()) : nowhere;
        return end == nowhere ? std::nullopt : std::optional(end + 1);
    });
}

void readGorm(const LogEntries& entries, LogCollector& collector) {
    for (const LogEntry& entry : entries) {
        // Older versions put a backslash before a quote in a text, and newer ones double the quote. Neither escapes a
        // backslash, so only trying tells which it is.
        const bool isRead =
            mayEscapeQuotes(entry.body) && readGormEntry(entry, replaceAll(entry.body, R"(\")", R"("")"), collector);
        if (!isRead && !readGormEntry(entry, entry.body, collector)) {
            collector.leaveOut(entry, Omission::CutShort);
        }
    }
}

} // namespace pragmascope
