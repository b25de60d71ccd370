#include "core/support/text_file.h"

#include "core/support/errors.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

namespace pragmascope {
namespace {

// Counts the bytes at the start that are valid UTF-8.
std::size_t validLengthOf(std::string_view bytes) {
    const std::unique_ptr<void, decltype(&iconv_close)> converter(iconv_open("UTF-8", "UTF-8"), iconv_close);
    std::string converted(bytes.size(), '\0');
    char* in = const_cast<char*>(bytes.data()); // iconv only reads it.
    char* out = converted.data();
    std::size_t unread = bytes.size();
    std::size_t room = converted.size();
    iconv(converter.get(), &in, &unread, &out, &room);
    return bytes.size() - unread;
}

// `bytes` begin on `line`. A zero byte is valid UTF-8, but no text has one, while half of UTF-16 is zeros.
std::string decodePiece(std::string_view bytes, const std::string& fileName, std::int64_t line) {
    const std::size_t valid = std::min(validLengthOf(bytes), bytes.find('\0'));
    std::string text = replaceAll(bytes.substr(0, valid), "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    if (valid < bytes.size()) {
        throw InputError({fileName, static_cast<int>(line + std::ranges::count(text, '\n'))}, {},
                         "this is not a text file in UTF-8. If it is text in another encoding, such as Windows-1252 "
                         "or UTF-16, save it as UTF-8");
    }
    return text;
}

std::string_view withoutByteOrderMark(std::string_view bytes) {
    return bytes.substr(bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

void requireNoReadError(const std::ifstream& file, const std::filesystem::path& path) {
    if (!file.is_open() || file.bad()) {
        const int cause = errno;
        throw InputError("cannot read " + path.string() + ": " + std::generic_category().message(cause));
    }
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

std::string decodeText(std::string_view bytes, const std::string& fileName) {
    return decodePiece(withoutByteOrderMark(bytes), fileName, 1);
}

TextFileReader::TextFileReader(std::filesystem::path path)
    : path_(std::move(path)), file_(std::make_unique<std::ifstream>(path_, std::ios::binary)) {
    requireNoReadError(*file_, path_);
}

TextFileReader::~TextFileReader() = default;

std::string TextFileReader::next(std::size_t bytes) {
    const auto canEndAPiece = [](unsigned char byte) { return byte < 0x80 && byte != '\r'; };
    std::size_t end = 0;
    while (end == 0 && *file_) {
        std::string more(bytes, '\0');
        more.resize(file_->read(more.data(), std::ssize(more)).gcount());
        requireNoReadError(*file_, path_);
        const auto last = std::ranges::find_if(more.rbegin(), more.rend(), canEndAPiece);
        end = last == more.rend() ? 0 : undecoded_.size() + (more.rend() - last);
        undecoded_ += more;
    }
    const std::string_view piece = std::string_view(undecoded_).substr(0, *file_ ? end : undecoded_.size());
    std::string text = decodePiece(std::exchange(atStart_, false) ? withoutByteOrderMark(piece) : piece, path_, line_);
    line_ += std::ranges::count(text, '\n');
    undecoded_.erase(0, piece.size());
    return text;
}

std::string readAtMost(const std::filesystem::path& path, std::size_t limit) {
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    std::array<char, std::size_t{64} << 10> chunk{};
    while (file && bytes.size() <= limit) {
        file.read(chunk.data(), chunk.size());
        bytes.append(chunk.data(), file.gcount());
    }
    requireNoReadError(file, path);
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
