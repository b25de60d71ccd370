#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace pragmascope::test {

class TemporaryFolder {
public:
    std::filesystem::path path() const { return folder_.path().toStdString(); }
    std::filesystem::path operator/(std::string_view name) const { return path() / name; }

private:
    QTemporaryDir folder_;
};

/// An empty XDG_CACHE_HOME for as long as it lives, for this process and the runners that it starts.
class EmptyCache {
public:
    EmptyCache() { qputenv("XDG_CACHE_HOME", home_.path().c_str()); }
    EmptyCache(const EmptyCache&) = delete;
    EmptyCache& operator=(const EmptyCache&) = delete;
    ~EmptyCache() { qputenv("XDG_CACHE_HOME", previous_); }

private:
    TemporaryFolder home_;
    QByteArray previous_ = qgetenv("XDG_CACHE_HOME");
};

/// How many entries of `folder` have `part` in their name. A folder that does not exist has none.
inline int entriesIn(const std::filesystem::path& folder, std::string_view part = "") {
    int count = 0;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        count += entry.path().filename().string().find(part) != std::string::npos ? 1 : 0;
    }
    return count;
}

inline std::string contentOf(const std::filesystem::path& file) {
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    return content.str();
}

inline void writeFile(const std::filesystem::path& file, std::string_view content) {
    std::ofstream(file, std::ios::binary) << content;
}

} // namespace pragmascope::test
