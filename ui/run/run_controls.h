#pragma once

#include "core/driver/run.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QProgressBar;
class QPushButton;

namespace pragmascope {

class ElidedLabel;

/// Run and Play live; while something runs, its progress, Stop and Pause.
class RunControls : public QWidget {
    Q_OBJECT

public:
    explicit RunControls(const ThemeManager& themes);

    /// `size` says what Run would do: "6 cells · about 40 s".
    void showIdle(const QString& size);
    void showRunning(Mode mode);
    void showProgress(const RunProgress& progress);

signals:
    void runRequested();
    void liveRequested();
    void stopRequested();
    void pauseToggled(bool paused);

private:
    void showButtons(std::initializer_list<QPushButton*> shown);

    ElidedLabel* status_;

    QProgressBar* bar_;
    QPushButton* run_;
    QPushButton* live_;
    QPushButton* stop_;
    QPushButton* pause_;
};

} // namespace pragmascope
