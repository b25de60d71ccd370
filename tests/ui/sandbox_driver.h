#pragma once

#include "tests/ui/window_driver.h"
#include "ui/sandbox/sandbox_page.h"

namespace pragmascope::test {

/// The window, for the pages whose clicks the real engine answers.
class SandboxDriver : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    sandbox::Playhead& playhead() { return window().sandboxPage().playhead(); }
    sandbox::Scene scene() { return playhead().scene(); }

    /// Until the engine has answered.
    void settle() {
        waitUntil([this] { return playhead().run().idle(); });
    }
    /// Clicks each, and lets the engine answer.
    void step(const QStringList& paths) {
        for (const QString& path : paths) {
            click(path);
            settle();
        }
    }
    void stepByMenu(const QString& button, const QString& entry) {
        chooseFromMenu(button, entry);
        settle();
    }
};

} // namespace pragmascope::test
