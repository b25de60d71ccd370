#include "app/application.h"
#include "app/commands.h"
#include "app/interruption.h"
#include "core/driver/runner_preferences.h"
#include "ui/window/main_window.h"

#include <QFile>

namespace pragmascope {

ExitCode windowCommand(const std::string& file) {
    const auto application = makeApplication(Graphics::Window);
    ThemeManager themes;
    MainWindow window({.host = preferredHost(), .libraries = preferredLibraries()}, themes);
    window.resumeLayout();
    if (!file.empty()) {
        window.open(QFile::decodeName(file.c_str()));
    }
    ExitCode code = ExitCode::Done;
    const Interruption interruption([&] {
        code = ExitCode::Interrupted;
        window.close();
    });
    window.show();
    QCoreApplication::exec();
    return code;
}

} // namespace pragmascope
