#pragma once

#include "core/datasets/files.h"
#include "core/protocol/cache_folder.h"

#include <optional>

namespace pragmascope {

/// A private folder that is deleted with this object, or by the next sweep if the process is killed.
///
/// Its owner holds a lock on it, which the kernel drops when the owner dies: that is how a sweep tells the abandoned
/// from those of another running copy. A folder outside the cache leaves a link in the cache, so that a sweep finds it
/// without being told where to look.
class ScratchFolder {
public:
    /// Creates `parent` if need be. Throws InputError if nothing can be created there.
    explicit ScratchFolder(const std::filesystem::path& parent);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }

    /// Deletes the abandoned scratch folders in `parent` or linked from it. Leaves whatever it cannot delete.
    static void sweep(const std::filesystem::path& parent);

private:
    std::filesystem::path path_;
    std::filesystem::path link_;
    std::optional<FileDescriptor> lock_;
};

} // namespace pragmascope
