#pragma once

// Text files as people really save them.

#include <filesystem>
#include <string>

namespace pragmascope {

/// The file's bytes. Reading ends soon after `limit`, so a longer result means that the file is too large.
/// Throws InputError.
std::string readAtMost(const std::filesystem::path& path, std::size_t limit);

/// For a path that came from a stranger's file: a pipe or a device could block for ever. Throws InputError.
void requireRegularFile(const std::filesystem::path& path);

/// UTF-8's. A CSV file needs it, or Excel takes the text for the system's old code page.
inline constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";

/// UTF-8 with no byte-order mark and "\n" ending each line, from UTF-8 or UTF-16 with any line ending.
std::string plainUtf8(std::string_view bytes);

/// SQL pasted from a web page has no-break spaces, which SQLite takes for letters. Those in quotes are data, and stay.
std::string withPlainSpaces(std::string sql);

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

} // namespace pragmascope
