#include "core/support/text_file.h"

#include "core/support/errors.h"

#include <array>
#include <bit>
#include <fstream>
#include <optional>

namespace pragmascope {
namespace {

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

// Without a byte-order mark, UTF-16 shows in the zero half of its first character, which in TOML and SQL is ASCII.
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

} // namespace

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string plainUtf8(std::string_view bytes) {
    const auto order = utf16Order(bytes);
    std::string text = order ? fromUtf16(bytes, *order) : std::string(bytes);
    if (text.starts_with(byteOrderMark)) {
        text.erase(0, byteOrderMark.size());
    }
    return replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n");
}

std::string withPlainSpaces(std::string sql) {
    constexpr std::string_view noBreakSpace = "\u00a0";
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> enclosures{
        {{"'", "'"}, {"\"", "\""}, {"`", "`"}, {"[", "]"}, {"--", "\n"}, {"/*", "*/"}}};
    if (sql.find(noBreakSpace) == std::string::npos) {
        return sql;
    }
    std::string plain;
    for (std::string_view rest = sql; !rest.empty();) {
        std::size_t length = rest.starts_with(noBreakSpace) ? noBreakSpace.size() : 1;
        for (const auto& [opening, closing] : enclosures) {
            if (rest.starts_with(opening)) {
                length = std::min(rest.find(closing, opening.size()), rest.size()) + closing.size();
            }
        }
        const std::string_view piece = rest.substr(0, length);
        plain += piece == noBreakSpace ? " " : piece;
        rest.remove_prefix(piece.size());
    }
    return plain;
}

std::string readAtMost(const std::filesystem::path& path, std::size_t limit) {
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    std::array<char, std::size_t{64} << 10> chunk{};
    while (file && bytes.size() <= limit) {
        file.read(chunk.data(), chunk.size());
        bytes.append(chunk.data(), file.gcount());
    }
    if (!file.is_open() || file.bad()) {
        const int cause = errno;
        throw InputError("cannot read " + path.string() + ": " + std::generic_category().message(cause));
    }
    return bytes;
}

void requireRegularFile(const std::filesystem::path& path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
        throw InputError("cannot read " + path.string() + ": " +
                         (error ? error.message() : "it is not a regular file"));
    }
}

} // namespace pragmascope
