#pragma once

#include <QByteArray>
#include <QString>

#include <functional>

namespace pragmascope {

class Banner;

/// Calls `produce` and writes the file on another thread, then says in the banner how it went. `produce` must own all
/// that it reads. `onEnded` is told last whether the file was saved.
void saveInBackground(const QString& path, std::function<QByteArray()> produce, Banner& banner,
                      std::function<void(bool)> onEnded = {});

} // namespace pragmascope
