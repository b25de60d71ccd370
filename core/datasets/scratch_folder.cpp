#include "core/datasets/scratch_folder.h"

#include "core/support/errors.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

constexpr std::string_view namePattern = "pragmascope-scratch-XXXXXX";

bool hasScratchName(const fs::path& path) {
    const std::string name = path.filename();
    return name.size() == namePattern.size() && name.starts_with(namePattern.substr(0, namePattern.find('X')));
}

fs::path createUniqueFolder(const fs::path& parent) {
    std::error_code error;
    fs::create_directories(parent, error);
    std::string name = parent / namePattern;
    if (!error && mkdtemp(name.data()) == nullptr) {
        error = {errno, std::generic_category()};
    }
    if (error) {
        throw InputError("cannot write in the folder " + parent.string() + ": " + error.message() +
                         (parent == cacheFolder() ? ". Set XDG_CACHE_HOME to a folder that can be written" : ""));
    }
    return name;
}

// Returns nothing if someone else holds the folder or has just deleted it.
std::optional<FileDescriptor> claim(const fs::path& folder) {
    try {
        FileDescriptor descriptor(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
        if (descriptor.tryLock() && fs::exists(folder)) {
            return descriptor;
        }
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::no_such_file_or_directory) {
            throw;
        }
    }
    return std::nullopt;
}

void removeIfAbandoned(const fs::path& entry) {
    const fs::path folder = fs::is_symlink(entry) ? fs::read_symlink(entry) : entry;
    if (!hasScratchName(folder)) {
        return;
    }
    if (const auto lock = claim(folder)) {
        fs::remove_all(folder);
    }
    if (folder != entry && !fs::exists(folder)) {
        fs::remove(entry);
    }
}

} // namespace

ScratchFolder::ScratchFolder(const fs::path& parent) {
    // Another copy's sweep can take a new folder in the moment before it is locked.
    while (!lock_) {
        path_ = createUniqueFolder(fs::absolute(parent));
        if (auto lock = claim(path_)) {
            lock_.emplace(std::move(*lock));
        }
    }
    std::error_code error;
    fs::create_directories(cacheFolder(), error);
    if (!fs::equivalent(parent, cacheFolder(), error)) {
        link_ = cacheFolder() / path_.filename();
        fs::create_directory_symlink(path_, link_, error);
    }
}

ScratchFolder::~ScratchFolder() {
    std::error_code leftToTheSweep;
    fs::remove_all(path_, leftToTheSweep);
    if (!leftToTheSweep) {
        fs::remove(link_, leftToTheSweep);
    }
}

void ScratchFolder::sweep(const fs::path& parent) {
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(parent, unreadable)) {
        try {
            if (hasScratchName(entry.path())) {
                removeIfAbandoned(entry.path());
            }
        } catch (const std::system_error&) {
            continue; // The folder is another user's, or another sweep was faster.
        }
    }
}

} // namespace pragmascope
