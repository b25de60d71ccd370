#pragma once

#include <QSettings>

namespace pragmascope {

/// Opens the user's preferences, which are written when the object is destroyed. If that fails, as in a read-only home,
/// the program goes on without saving them.
inline QSettings preferences() {
    return QSettings("pragmascope", "pragmascope");
}

} // namespace pragmascope
