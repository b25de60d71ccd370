#pragma once

#include <QWidget>

class QPushButton;
class QScrollArea;

namespace pragmascope {

class RunControls;

/// The panel at the left of the Run page: the settings, which scroll, above the buttons that run them. It folds away to
/// a strip that keeps those buttons, and is as it was left after a restart.
class SetupPanel : public QWidget {
public:
    /// `offer` stands above the controls, where its coming and going moves no setting.
    SetupPanel(std::initializer_list<QWidget*> settings, QWidget* offer, RunControls* controls);

    void setFolded(bool folded);
    /// Scrolls one of the settings to the top, or with null the first.
    void scrollTo(const QWidget* setting);

private:
    void showFolded(bool folded);

    QScrollArea* area_ = nullptr;
    QWidget* unfolded_;
    QWidget* folded_;
    RunControls* controls_;
};

} // namespace pragmascope
