#pragma once

#include "core/driver/run.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QMenu;
class QProgressBar;
class QPushButton;

namespace pragmascope {

class ElidedLabel;

/// What a run would take, with Run, Play live and Capacity; while something runs, its progress, Stop and Pause.
class RunControls : public QWidget {
    Q_OBJECT

public:
    explicit RunControls(const ThemeManager& themes);

    /// `host` is empty for this machine.
    void showIdle(const Experiment& experiment, const std::string& host);
    void showRunning(Mode mode);
    void showProgress(const RunProgress& progress);
    void togglePause();
    /// Folded, the buttons stand above each other in a narrow strip, with no text beside them.
    void setFolded(bool folded);

signals:
    void runRequested();
    void liveRequested();
    void capacityRequested();
    void stopRequested();
    void pauseToggled(bool paused);
    /// The user has chosen another length or number of rounds.
    void procedureChosen(const pragmascope::Assignment& change);

private:
    void fillLengthMenu(QMenu& menu);
    void showButtons(std::initializer_list<QPushButton*> shown);
    void showTexts();

    QWidget* estimate_;
    QLabel* cases_;
    QPushButton* length_;
    QLabel* time_;
    ElidedLabel* status_;
    QProgressBar* bar_;
    QBoxLayout* buttons_;
    QPushButton* run_;
    QPushButton* live_;
    QPushButton* capacity_;
    QPushButton* stop_;
    QPushButton* pause_;
    Values lengths_;
    int rounds_ = 1;
    bool idle_ = true;
    bool folded_ = false;
};

} // namespace pragmascope
