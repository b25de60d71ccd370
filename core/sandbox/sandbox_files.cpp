#include "core/sandbox/sandbox_files.h"

namespace fs = std::filesystem;

namespace pragmascope::sandbox {

void SandboxFiles::clear() const {
    fs::create_directories(folder);
    fs::remove(index());
    for (const fs::path& file : dataFiles()) {
        fs::remove(file);
    }
}

void SandboxFiles::replaceWith(const SandboxFiles& source) const {
    clear();
    for (const fs::path& file : source.dataFiles()) {
        if (fs::exists(file)) {
            fs::copy_file(file, folder / file.filename());
        }
    }
}

} // namespace pragmascope::sandbox
