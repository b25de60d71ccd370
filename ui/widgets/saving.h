#pragma once

#include <QByteArray>
#include <QString>

#include <functional>

namespace pragmascope {

class Banner;

/// Calls `produce` and writes the file on another thread, then reports the outcome in the banner. `produce` must own
/// all that it reads. `onEnded` is called last, on the GUI thread, with whether the file was saved.
void saveInBackground(const QString& path, std::function<QByteArray()> produce, Banner& banner,
                      std::function<void(bool)> onEnded = {});

} // namespace pragmascope
