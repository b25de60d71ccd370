#include "core/sandbox/file_bytes.h"

#include <fcntl.h>
#include <unistd.h>

namespace pragmascope::sandbox {

FileBytes::FileBytes(const std::filesystem::path& path) : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (exists()) {
        size_ = lseek(descriptor_, 0, SEEK_END);
    } else if (errno != ENOENT) {
        throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
    }
}

FileBytes::~FileBytes() {
    if (exists()) {
        close(descriptor_);
    }
}

std::string_view FileBytes::read(std::int64_t offset, std::size_t length) {
    buffer_.resize(std::max(buffer_.size(), length));
    const bool whole = exists() && pread(descriptor_, buffer_.data(), length, offset) == static_cast<ssize_t>(length);
    return {buffer_.data(), whole ? length : 0};
}

} // namespace pragmascope::sandbox
