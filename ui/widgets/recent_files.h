#pragma once

// The files that were last opened or saved, kept in the preferences.

#include <QStringList>

namespace pragmascope {

/// Absolute paths, the latest first. Some may be gone by now.
QStringList recentFiles();
void noteRecentFile(const QString& path);
void forgetRecentFiles();

} // namespace pragmascope
