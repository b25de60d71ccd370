#pragma once

#include <QCoreApplication>

#include <memory>

namespace pragmascope {

enum class Graphics { None, Offscreen, Window };

/// The lightest application object that can do the job. Throws InputError if a window is wanted and there is no
/// display.
std::unique_ptr<QCoreApplication> makeApplication(Graphics graphics);

} // namespace pragmascope
