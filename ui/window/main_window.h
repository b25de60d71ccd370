#pragma once

#include "core/driver/runner_process.h"
#include "ui/theme/theme_manager.h"

#include <QMainWindow>

namespace pragmascope {

class RunPage;

/// The rail of places, and the current place's page.
class MainWindow : public QMainWindow {
public:
    MainWindow(RunnerOptions options, ThemeManager& themes);

    RunPage& runPage() const { return *runPage_; }

protected:
    /// Someone who closes it is asked about edits that are not saved; `close` asks nothing. A run is stopped first, and
    /// the window closes once its runner has tidied up.
    void closeEvent(QCloseEvent* event) override;

private:
    void closeOnceConfirmed();

    RunPage* runPage_;
};

} // namespace pragmascope
