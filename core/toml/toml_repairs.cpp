#include "core/toml/toml_repairs.h"

#include "core/support/spelling.h"
#include "core/support/text_file.h"

#include <algorithm>

namespace pragmascope {
namespace {

constexpr auto npos = std::string_view::npos;

// The position just past the string or comment that begins at `at`.
std::size_t pastStringOrComment(std::string_view toml, std::size_t at) {
    if (toml[at] == '#') {
        return std::min(toml.find('\n', at), toml.size());
    }
    const char mark = toml[at];
    const std::string triple(3, mark);
    const std::string closing = toml.substr(at).starts_with(triple) ? triple : std::string(1, mark);
    for (at += closing.size(); at < toml.size(); ++at) {
        if (toml.substr(at).starts_with(closing)) {
            // Up to two quotes of the text may stand right before three closing ones.
            return closing == triple ? std::min(toml.find_first_not_of(mark, at), toml.size()) : at + 1;
        }
        at += mark == '"' && toml[at] == '\\' ? 1 : 0;
    }
    return toml.size();
}

bool opensStringOrComment(char character) {
    return character == '"' || character == '\'' || character == '#';
}

// Finds the first character of `wanted` outside any string or comment, or else the end.
std::size_t findOutsideStrings(std::string_view line, std::string_view wanted, std::size_t at) {
    while (at < line.size() && wanted.find(line[at]) == npos) {
        at = opensStringOrComment(line[at]) ? pastStringOrComment(line, at) : at + 1;
    }
    return std::min(at, line.size());
}

std::size_t startOfLine(std::string_view toml, int line) {
    std::size_t begin = 0;
    for (; line > 1 && begin < toml.size(); --line) {
        begin = std::min(toml.find('\n', begin), toml.size() - 1) + 1;
    }
    return begin;
}

std::string quotedIfBare(std::string_view value) {
    value = trimmed(value);
    // A generator's call may hold texts in single quotes.
    const bool isCall = value.ends_with(')') && value.find('(') < value.find('\'');
    const bool bare = !value.empty() && value.find_first_of(isCall ? "\"[]{}\\=" : "\"'[]{}\\=") == npos;
    return bare ? '"' + std::string(value) + '"' : std::string(value);
}

// Quotes what stands before each comma or closing bracket of a list or an inline table, and leaves keys alone.
std::string withBareItemsQuoted(std::string_view items) {
    std::string result;
    for (std::size_t at = 0; at < items.size();) {
        std::size_t end = findOutsideStrings(items, ",=[]{}(", at);
        while (end < items.size() && items[end] == '(') {
            end = findOutsideStrings(items, ",=[]{}(", findOutsideStrings(items, ")", end));
        }
        const std::string_view item = items.substr(at, end - at);
        const std::string_view mark = items.substr(end, 1);
        const std::string_view content = trimmed(item);
        const bool bare = mark != "=" && quotedIfBare(content) != content;
        result.append(bare ? quotedIfBare(content) : std::string(item)).append(mark);
        at = end + 1;
    }
    return result;
}

} // namespace

std::string withoutCodeFence(std::string toml) {
    constexpr std::string_view fence = "```";
    if (trimmed(toml).starts_with(fence) && trimmed(toml).ends_with(fence)) {
        toml.erase(toml.rfind(fence));
        const std::size_t opening = std::min(toml.find(fence), toml.size());
        toml.erase(opening, toml.find('\n', opening) - opening);
    }
    return toml;
}

std::optional<int> lineNestedDeeperThan(std::string_view toml, int levels) {
    int brackets = 0;
    int dots = 0;
    for (std::size_t at = findOutsideStrings(toml, "[]{}.,=\n", 0); at < toml.size();
         at = findOutsideStrings(toml, "[]{}.,=\n", at + 1)) {
        const char mark = toml[at];
        dots = mark == '.' ? dots + 1 : 0;
        brackets += static_cast<int>(mark == '[' || mark == '{') - static_cast<int>(mark == ']' || mark == '}');
        if (brackets + dots > levels) {
            return 1 + static_cast<int>(std::ranges::count(toml.substr(0, at), '\n'));
        }
    }
    return std::nullopt;
}

std::string_view adviceOn(std::string_view toml, int line, std::string_view complaint) {
    const std::size_t begin = startOfLine(toml, line);
    const std::string text = lowercase(trimmed(toml.substr(begin, toml.find('\n', begin) - begin)));
    if (complaint.find("utf-8") != npos) {
        return ". Save the file as UTF-8";
    }
    if (text.starts_with("pragma ")) {
        return ". Leave out the word PRAGMA and the semicolon: journal_mode = \"wal\"";
    }
    const bool leavesAQuoteOpen = std::ranges::count(text, '"') == 1 || std::ranges::count(text, '\'') == 1;
    if (leavesAQuoteOpen && !text.starts_with("sql") && complaint.find("control characters") != npos) {
        return ". The quote on this line is never closed";
    }
    if (text.starts_with("sql") || complaint.find("escape") != npos) {
        return ". Between ''' and ''', SQL can hold any quotes and backslashes";
    }
    if (text.find('{') != npos) {
        return ". A table in braces is written { a = 1, b = 2 }, on one line";
    }
    return {};
}

bool quoteBareValues(std::string& toml, int line) {
    const std::size_t begin = startOfLine(toml, line);
    const std::string before = toml.substr(begin, toml.find('\n', begin) - begin);
    // Web pages and word processors bring no-break spaces and curly quotes.
    std::string after = replaceAll(replaceAll(replaceAll(before, "\u00a0", " "), "“", "\""), "”", "\"");
    if (after == before) {
        const std::size_t comment = findOutsideStrings(before, "#", 0);
        const std::size_t equals = findOutsideStrings(before, "=", 0);
        // A line with no key is a heading, or goes on with a list.
        const bool hasKey = equals < comment;
        const std::size_t start = hasKey ? equals + 1 : 0;
        const std::string_view value = trimmed(std::string_view(before).substr(start, comment - start));
        const bool opensBracket = value.starts_with('[') || value.starts_with('{');
        const std::string repaired = hasKey && !opensBracket ? quotedIfBare(value) : withBareItemsQuoted(value);
        if (repaired == value || (!hasKey && opensBracket)) {
            return false;
        }
        after = before.substr(0, start) + repaired;
    }
    toml.replace(begin, before.size(), after);
    return true;
}

} // namespace pragmascope
