#pragma once

#include "core/protocol/page_format.h"

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace pragmascope::sandbox {

/// Reads a file at any offset. Never use it in a process whose SQLite has the file open: closing would drop the locks.
class FileBytes {
public:
    /// A file that is missing reads as empty.
    explicit FileBytes(const std::filesystem::path& path);
    FileBytes(const FileBytes&) = delete;
    FileBytes& operator=(const FileBytes&) = delete;
    ~FileBytes();

    bool exists() const { return descriptor_ >= 0; }
    std::int64_t size() const { return size_; }
    /// Returns nothing unless the file has all `length` bytes. The bytes are valid until the next call.
    std::string_view read(std::int64_t offset, std::size_t length);

private:
    int descriptor_;
    std::int64_t size_ = 0;
    std::string buffer_;
};

/// A page size is a power of two from 512 to 65,536.
constexpr bool isPageSize(std::uint32_t bytes) {
    return bytes >= 512 && bytes <= 65'536 && (bytes & (bytes - 1)) == 0;
}

} // namespace pragmascope::sandbox
