#pragma once

// The list of files that were last opened or saved is kept in the preferences.

#include <QStringList>

namespace pragmascope {

/// Returns absolute paths, the latest first. Some of the files may no longer exist.
QStringList recentFiles();
void noteRecentFile(const QString& path);
void forgetRecentFiles();

} // namespace pragmascope
