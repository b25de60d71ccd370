#include "core/driver/runner_preferences.h"

#include "core/settings/value_parsing.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"
#include "core/user_files/preferences.h"

#include <filesystem>

namespace pragmascope {
namespace {

constexpr auto librariesGroup = "libraries";
constexpr auto hostKey = "host";

} // namespace

void addLibrary(Libraries& libraries, std::string_view assignment, const std::string& host) {
    const std::size_t equals = assignment.find('=');
    const std::string path(equals == std::string_view::npos ? "" : unquoted(assignment.substr(equals + 1)));
    if (path.empty()) {
        throw InputError("a library is given as NAME=PATH, such as new=/opt/lib/libsqlite3.so, which " +
                         quote(assignment) + " is not");
    }
    const std::string name = parseLibraryName(assignment.substr(0, equals));
    if (name == systemLibrary || name == "default") {
        throw InputError(quote(name) + " always means the system's SQLite, so give the library another name");
    }
    // With "./" before it, no path can be taken for a library's name.
    libraries[name] = host.empty()
                          ? absolutePath(path)
                          : (std::filesystem::path(".") / path.substr(path.starts_with("~/") ? 2 : 0)).string();
}

std::string parseHost(std::string_view typed) {
    const std::string_view host = trimmed(typed);
    if (host.starts_with('-') || std::ranges::any_of(host, [](unsigned char each) { return each <= ' '; })) {
        throw InputError(quote(host) + " is no host. Give one word that ssh takes, such as vps or me@192.0.2.7, and "
                                       "put ports and keys in ~/.ssh/config");
    }
    return std::string(host);
}

Libraries preferredLibraries() {
    QSettings stored = preferences();
    stored.beginGroup(librariesGroup);
    Libraries libraries;
    for (const QString& name : stored.childKeys()) {
        libraries[name.toStdString()] = stored.value(name).toString().toStdString();
    }
    return libraries;
}

void preferLibraries(const Libraries& libraries) {
    QSettings stored = preferences();
    stored.beginGroup(librariesGroup);
    stored.remove("");
    for (const auto& [name, path] : libraries) {
        stored.setValue(QString::fromStdString(name), QString::fromStdString(path));
    }
}

std::string preferredHost() {
    return preferences().value(hostKey).toString().toStdString();
}

void preferHost(const std::string& host) {
    preferences().setValue(hostKey, QString::fromStdString(host));
}

} // namespace pragmascope
