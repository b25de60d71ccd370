#pragma once

// The parts of SQLite's file format that both the walk over a database and the decoder of one page need. Any bytes are
// accepted.

#include <cstdint>
#include <string>

namespace pragmascope::sandbox {

/// Page 1 begins with the file's header, and only then has its own.
constexpr std::size_t fileHeaderBytes = 100;

/// These are the numbers at byte 56 of the file.
enum class TextEncoding : std::uint32_t { Utf8 = 1, Utf16Little, Utf16Big };

/// Leaves out what is no whole letter, as at the end of a text that was cut.
std::string utf8Of(std::string_view bytes, TextEncoding encoding);

enum class TreePage : std::uint32_t { IndexInterior = 2, TableInterior = 5, IndexLeaf = 10, TableLeaf = 13 };

constexpr bool isInterior(TreePage kind) {
    return kind == TreePage::IndexInterior || kind == TreePage::TableInterior;
}

constexpr bool isKnown(TreePage kind) {
    return isInterior(kind) || kind == TreePage::IndexLeaf || kind == TreePage::TableLeaf;
}

/// Reads an unsigned big-endian number of up to four bytes. Past the end it gives zero, so that damage stays harmless.
inline std::uint32_t numberAt(std::string_view bytes, std::size_t offset, std::size_t length = 4) {
    std::uint32_t number = 0;
    if (offset <= bytes.size() && length <= bytes.size() - offset) {
        for (const char byte : bytes.substr(offset, length)) {
            number = number << 8U | static_cast<unsigned char>(byte);
        }
    }
    return number;
}

inline TextEncoding encodingIn(std::string_view firstPage) {
    return static_cast<TextEncoding>(numberAt(firstPage, 56));
}

/// Moves `at` past the varint.
inline std::uint64_t varintAt(std::string_view bytes, std::size_t& at) {
    std::uint64_t value = 0;
    for (int count = 0; count < 8; ++count) {
        const std::uint32_t byte = numberAt(bytes, at++, 1);
        value = value << 7U | (byte & 0x7fU);
        if (byte < 0x80) {
            return value;
        }
    }
    return value << 8U | numberAt(bytes, at++, 1);
}

/// Returns how many bytes of a payload stay on its page. The rest are on overflow pages.
constexpr std::size_t localBytesOf(std::uint64_t payloadBytes, TreePage kind, std::size_t usableBytes) {
    const std::size_t most = kind == TreePage::TableLeaf ? usableBytes - 35 : (usableBytes - 12) * 64 / 255 - 23;
    const std::size_t least = (usableBytes - 12) * 32 / 255 - 23;
    if (payloadBytes <= most) {
        return payloadBytes;
    }
    const std::size_t local = least + (payloadBytes - least) % (usableBytes - 4);
    return local <= most ? local : least;
}

/// Returns the length of a record's value from its serial type.
constexpr std::uint64_t bytesOfSerialType(std::uint64_t type) {
    constexpr std::string_view ofNumbers("\0\1\2\3\4\6\10\10\0\0\0\0", 12);
    return type < 12 ? ofNumbers[type] : (type - 12) / 2;
}

} // namespace pragmascope::sandbox
