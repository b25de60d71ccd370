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

/// An environment variable for as long as it lives, for this process and the runners that it starts.
class Variable {
public:
    Variable(const char* name, const std::string& value) : name_(name) { qputenv(name_, value.c_str()); }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { previous_.isNull() ? qunsetenv(name_) : qputenv(name_, previous_); }

private:
    const char* name_;
    QByteArray previous_ = qgetenv(name_);
};

class EmptyCache {
    TemporaryFolder home_;
    Variable variable_{"XDG_CACHE_HOME", home_.path()};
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

/// Any user may run it, since a server that root starts runs as another.
inline std::filesystem::path writeScript(const std::filesystem::path& file, const std::string& lines) {
    writeFile(file, "#!/bin/sh\n" + lines + "\n");
    for (const std::filesystem::path& each : {file, file.parent_path()}) {
        std::filesystem::permissions(each, std::filesystem::perms{0755});
    }
    return file;
}

} // namespace pragmascope::test
