#include "core/sql/log_values.h"

#include "core/sql/log_text.h"
#include "core/support/parse_number.h"
#include "core/support/spelling.h"
#include "core/support/sql_tokens.h"

#include <cctype>
#include <charconv>
#include <unordered_map>

namespace pragmascope {
namespace {

using namespace logtext;
using ValueKind = LoggedValue::Kind;

void appendUtf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned following = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xff80U >> following) | (code >> (6 * following)));
    for (unsigned left = following; left-- > 0;) {
        text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3fU));
    }
}

std::uint32_t takeHexadecimal(std::string_view& text, std::size_t length) {
    std::uint32_t code = 0;
    const std::string_view number = text.substr(0, length);
    text.remove_prefix(std::from_chars(number.begin(), number.end(), code, 16).ptr - number.begin());
    return code;
}

// `text` begins behind the "\u". Ruby may put the number in braces, and JSON splits a large one in two.
std::uint32_t takeCodePoint(std::string_view& text) {
    const bool hasBraces = skip(text, "{");
    std::uint32_t code = takeHexadecimal(text, hasBraces ? 6 : 4);
    if (hasBraces) {
        skip(text, "}");
    } else if (code >= 0xd800 && code < 0xdc00 && skip(text, "\\u")) {
        code = 0x10000 + ((code & 0x3ffU) << 10U) + (takeHexadecimal(text, 4) & 0x3ffU);
    }
    return code;
}

// `text` begins behind the backslash, and is not empty.
void takeEscape(std::string_view& text, std::string& content, bool isBytes) {
    const char letter = text.front();
    text.remove_prefix(1);
    if (letter == 'x' && isBytes) {
        content += static_cast<char>(takeHexadecimal(text, 2));
    } else if (letter == 'x' || letter == 'U' || letter == 'u') {
        const std::size_t length = letter == 'x' ? 2 : 8;
        const std::uint32_t code = letter == 'u' ? takeCodePoint(text) : takeHexadecimal(text, length);
        appendUtf8(content, code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0xfffd : code);
    } else {
        const auto known = std::string_view("ntrbfvae").find(letter);
        content += known == nowhere ? letter : std::string_view("\n\t\r\b\f\v\a\x1b")[known];
    }
}

bool startsWithAQuote(std::string_view text) {
    return startsWithAny(text, {"\"", "'", "`"});
}

std::optional<std::string> takeQuoted(std::string_view& text, bool isBytes) {
    std::string content;
    const char quote = text.front();
    for (text.remove_prefix(1); !text.empty();) {
        const char next = text.front();
        text.remove_prefix(1);
        if (next == '\\' && !text.empty()) {
            takeEscape(text, content, isBytes);
        } else if (next != quote) {
            content += next;
        } else if (text.starts_with(" +\n") && past(text.substr(3)).starts_with(quote)) {
            // Node.js prints a long text as a sum of its lines.
            text = past(text.substr(3)).substr(1);
        } else {
            return content;
        }
    }
    return std::nullopt;
}

bool standsForAnotherValue(std::string_view text) {
    return text == "[FILTERED]" || text.ends_with(" bytes of binary data>") || text.ends_with(" bytes blob>") ||
           contains(text, " characters truncated) ...") || text.find('\0') != nowhere;
}

// A word that is no quoted text runs to the next comma, as in "datetime.date(2025, 1, 1)" or "<memory at 0x7f>".
std::string_view takeUnquoted(std::string_view& text) {
    std::size_t end = 0;
    for (int depth = 0; end < text.size(); ++end) {
        const std::string_view sign = text.substr(end, 1);
        if (depth == 0 && (contains(",)]}\n", sign) || startsWithAny(text.substr(end), {": ", "=>"}))) {
            break;
        }
        depth += static_cast<int>(contains("([{", sign)) - static_cast<int>(contains(")]}", sign));
    }
    const std::string_view word = text.substr(0, end);
    text.remove_prefix(end);
    return trimmed(word);
}

class ValueParser {
public:
    explicit ValueParser(std::string_view& text) : text_(text) {}

    std::optional<LoggedValue> value(int depth) {
        text_ = past(text_);
        if (skip(text_, "[") || skip(text_, "(") || skip(text_, "{") || skip(text_, "array (")) {
            std::optional<LoggedValue> list = depth < deepest ? items(depth + 1) : std::nullopt;
            return list && (skip(text_, "]") || skip(text_, ")") || skip(text_, "}")) ? std::move(list) : std::nullopt;
        }
        const bool isBytes = startsWithAny(text_, {"b'", "b\""}) && skip(text_, "b");
        if (!startsWithAQuote(text_)) {
            return valueOfWord(takeUnquoted(text_));
        }
        std::optional<std::string> content = takeQuoted(text_, isBytes);
        if (!content) {
            return std::nullopt;
        }
        if (isBytes && !contains(*content, " characters truncated) ...")) {
            return LoggedValue{ValueKind::Constant, "x'" + hexadecimal(*content) + "'"};
        }
        return LoggedValue{ValueKind::Text, std::move(*content)};
    }

    std::optional<LoggedValue> items(int depth) {
        LoggedValue list{ValueKind::List};
        do {
            text_ = past(text_);
            if (text_.empty() || startsWithAny(text_, {"]", ")", "}"})) {
                break;
            }
            std::optional<LoggedValue> item = value(depth);
            text_ = past(text_);
            if (item && (skip(text_, ":") || skip(text_, "=>"))) {
                std::string key = std::move(item->text);
                item = value(depth);
                if (item) {
                    item->key = std::move(key);
                }
            }
            if (!item || ++count_ > mostValues) {
                return std::nullopt;
            }
            list.items.push_back(std::move(*item));
            text_ = past(text_);
        } while (skip(text_, ","));
        return list;
    }

private:
    static constexpr int deepest = 8;
    static constexpr int mostValues = 100'000;

    std::string_view& text_;
    int count_ = 0;
};

/// Finds the value of each placeholder of one statement in turn.
class PlaceholderValues {
public:
    PlaceholderValues(std::string_view sql, const LoggedValue& values) : items_(values.items) {
        std::size_t marks = 0;
        for (std::size_t at = 0; at < sql.size();) {
            const std::size_t length = lexemeAt(sql.substr(at)).length;
            marks += sql.substr(at, length) == "?" ? 1 : 0;
            at += length;
        }
        fitsMarks_ = marks == items_.size();
        for (const LoggedValue& item : items_) {
            if (!item.key.empty()) {
                named_.emplace(past(item.key, "$:@"), &item);
            }
        }
    }

    const LoggedValue* next(std::string_view placeholder) {
        if (placeholder == "?") {
            return fitsMarks_ ? &items_[marksSeen_++] : nullptr;
        }
        if (const auto found = named_.find(placeholder.substr(1)); found != named_.end()) {
            return found->second;
        }
        const std::size_t number = parseNumber<std::size_t>(placeholder.substr(1)).value_or(0);
        return named_.empty() && number > 0 && number <= items_.size() ? &items_[number - 1] : nullptr;
    }

private:
    const std::vector<LoggedValue>& items_;
    std::unordered_map<std::string_view, const LoggedValue*> named_;
    bool fitsMarks_ = false;
    std::size_t marksSeen_ = 0;
};

} // namespace

const LoggedValue* LoggedValue::member(std::initializer_list<std::string_view> keys) const {
    const auto found = std::ranges::find_first_of(items, keys, {}, &LoggedValue::key);
    return found == items.end() ? nullptr : &*found;
}

std::optional<LoggedValue> takeValue(std::string_view& text) {
    return ValueParser(text).value(0);
}

std::optional<LoggedValue> takeItems(std::string_view& text) {
    return ValueParser(text).items(0);
}

LoggedValue valueOfWord(std::string_view word) {
    const std::string lower = lowercase(word);
    if (lower == "null" || lower == "none" || lower == "nil") {
        return {ValueKind::Constant, "NULL"};
    }
    if (lower == "true" || lower == "false") {
        return {ValueKind::Constant, lower == "true" ? "1" : "0"};
    }
    const bool isNumber = consistsOf(lower, "0123456789+-.e") && parseNumber<double>(lower);
    return {isNumber ? ValueKind::Constant : ValueKind::Unknown, std::string(word)};
}

std::string withValues(std::string_view sql, const LoggedValue& values) {
    // One long value under one name could otherwise be copied without bound.
    std::size_t longest = 20 * sql.size();
    for (const LoggedValue& item : values.items) {
        longest += 20 * item.text.size();
    }
    PlaceholderValues placeholders(sql, values);
    std::string result;
    for (std::string_view rest = sql; !rest.empty();) {
        const auto [kind, length] = lexemeAt(rest);
        const std::string_view piece = rest.substr(0, length);
        rest.remove_prefix(length);
        const LoggedValue* value = kind == Token::Kind::Parameter ? placeholders.next(piece) : nullptr;
        if (value && value->kind == ValueKind::Constant) {
            // Two minus signs would begin a comment, and a word would run into the value.
            const bool needsSpace = !result.empty() && (result.back() == '-' || std::isalnum(result.back() & 0x7f));
            result.append(needsSpace ? " " : "").append(value->text);
        } else if (value && value->kind == ValueKind::Text && !standsForAnotherValue(value->text)) {
            result += sqlText(value->text);
        } else {
            result += piece;
        }
        if (result.size() > longest) {
            return std::string(sql);
        }
    }
    return result;
}

} // namespace pragmascope
