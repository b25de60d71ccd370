#pragma once

// Reads text files. All of them are UTF-8, with or without a byte-order mark, and with any line ending.

#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>

namespace pragmascope {

/// Returns the file's bytes. Reading ends soon after `limit` bytes, so a longer result means that the file is too
/// large. Throws InputError.
std::string readAtMost(const std::filesystem::path& path, std::size_t limit);

/// Throws InputError unless the path is a regular file. An untrusted path to a pipe or device could block for ever.
void requireRegularFile(const std::filesystem::path& path);

/// A CSV file needs UTF-8's byte-order mark, or Excel takes the text for the system's old code page.
inline constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";

/// Returns a file's text with no byte-order mark and "\n" ending each line. Bytes that are not UTF-8 text throw an
/// InputError with the line and `fileName`. Omit the name if the caller puts it in front of the message.
std::string decodeText(std::string_view bytes, const std::string& fileName = {});

/// Gives what `decodeText` would, a piece at a time, so that a large file takes little memory. Throws InputError.
class TextFileReader {
public:
    explicit TextFileReader(std::filesystem::path path);
    ~TextFileReader();

    /// Reads about `bytes` more bytes. The returned piece is empty only at the end of the file.
    std::string next(std::size_t bytes);

private:
    std::filesystem::path path_;
    std::unique_ptr<std::ifstream> file_;
    std::string undecoded_; ///< The end of the last read, which may be half a character or half a line ending.
    bool atStart_ = true;
    std::int64_t line_ = 1;
};

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

} // namespace pragmascope
