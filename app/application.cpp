#include "app/application.h"

#include "core/support/errors.h"

#include <QApplication>

#include <array>
#include <string>

namespace pragmascope {
namespace {

bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

// Qt remarks on a missing XDG_RUNTIME_DIR and the like, which is noise in a script's log.
void dropQtRemarks(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type == QtCriticalMsg || type == QtFatalMsg) {
        std::fprintf(stderr, "%s\n", qUtf8Printable(message));
    }
}

} // namespace

std::unique_ptr<QCoreApplication> makeApplication(Graphics graphics) {
    // Qt is shown none of the command line. These are static because Qt keeps pointers to them.
    static std::string name = "pragmascope";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    static int count = 1;
    if (graphics == Graphics::Window) {
        if (!hasDisplay()) {
            throw InputError("there is no display for the window. `pragmascope run EXPERIMENT` works in a terminal, "
                             "and `pragmascope list` names the presets");
        }
        return std::make_unique<QApplication>(count, arguments.data());
    }
    qInstallMessageHandler(dropQtRemarks);
    if (graphics == Graphics::None) {
        return std::make_unique<QCoreApplication>(count, arguments.data());
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    return std::make_unique<QApplication>(count, arguments.data());
}

} // namespace pragmascope
