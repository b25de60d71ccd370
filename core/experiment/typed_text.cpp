#include "core/experiment/typed_text.h"

#include "core/experiment/spelling.h"

#include <algorithm>
#include <bit>

namespace pragmascope {
namespace {

constexpr auto npos = std::string_view::npos;

void appendUtf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int trailing = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
    text += static_cast<char>((0xff80U >> trailing) | (code >> (6 * trailing)));
    for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80U | ((code >> shift) & 0x3fU));
    }
}

std::string fromUtf16(std::string_view bytes, std::endian order) {
    const auto unitAt = [&](std::size_t at) {
        const char32_t first = static_cast<unsigned char>(bytes[at]);
        const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return static_cast<char32_t>(order == std::endian::big ? first << 8U | second : second << 8U | first);
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unitAt(at);
        if (code >= 0xd800 && code < 0xdc00 && at + 3 < bytes.size()) {
            at += 2;
            code = 0x10000 + ((code & 0x3ffU) << 10U) + (unitAt(at) & 0x3ffU);
        }
        appendUtf8(text, code);
    }
    return text;
}

// Without a byte-order mark, UTF-16 shows in the zero half of its first character, which in TOML is ASCII.
std::optional<std::endian> utf16Order(std::string_view bytes) {
    if (bytes.size() < 2) {
        return std::nullopt;
    }
    if (bytes.starts_with("\xff\xfe") || bytes[1] == '\0') {
        return std::endian::little;
    }
    if (bytes.starts_with("\xfe\xff") || bytes[0] == '\0') {
        return std::endian::big;
    }
    return std::nullopt;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); at != npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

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

// The first of `wanted` that is outside any string, or the end.
std::size_t findOutsideStrings(std::string_view line, std::string_view wanted, std::size_t at) {
    while (at < line.size() && wanted.find(line[at]) == npos) {
        at = opensStringOrComment(line[at]) ? pastStringOrComment(line, at) : at + 1;
    }
    return std::min(at, line.size());
}

std::string quotedIfBare(std::string_view value) {
    value = trimmed(value);
    const bool bare = !value.empty() && value.find_first_of("\"'[]{}\\=") == npos;
    return bare ? '"' + std::string(value) + '"' : std::string(value);
}

// A list or an inline table: quotes what stands before each comma or closing bracket, and leaves keys alone.
std::string withBareItemsQuoted(std::string_view items) {
    std::string result;
    for (std::size_t at = 0; at < items.size();) {
        const std::size_t end = findOutsideStrings(items, ",=[]{}", at);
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

std::string plainUtf8(std::string_view bytes) {
    const auto order = utf16Order(bytes);
    std::string text = order ? fromUtf16(bytes, *order) : std::string(bytes);
    constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
    if (text.starts_with(byteOrderMark)) {
        text.erase(0, byteOrderMark.size());
    }
    return replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n");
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

bool quoteBareValues(std::string& toml, int line) {
    std::size_t begin = 0;
    for (; line > 1 && begin < toml.size(); --line) {
        begin = std::min(toml.find('\n', begin), toml.size() - 1) + 1;
    }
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
