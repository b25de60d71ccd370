#pragma once

#include <QCoreApplication>

#include <memory>

namespace pragmascope {

enum class Graphics { None, Offscreen, Window };

/// Makes the lightest Qt application object for `graphics`. Throws InputError for a window with no display.
std::unique_ptr<QCoreApplication> makeApplication(Graphics graphics);

} // namespace pragmascope
