#include "ui/widgets/recent_files.h"

#include "core/user_files/preferences.h"

#include <QFileInfo>

namespace pragmascope {
namespace {

constexpr auto recentFilesKey = "recentFiles";
constexpr qsizetype mostRecentFiles = 9;

} // namespace

QStringList recentFiles() {
    return preferences().value(recentFilesKey).toStringList().mid(0, mostRecentFiles);
}

void noteRecentFile(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    QStringList files = recentFiles();
    files.removeAll(absolute);
    files.prepend(absolute);
    preferences().setValue(recentFilesKey, files.mid(0, mostRecentFiles));
}

void forgetRecentFiles() {
    preferences().remove(recentFilesKey);
}

} // namespace pragmascope
