#pragma once

#include "core/findings/findings.h"

#include <QWidget>

class QButtonGroup;
class QPushButton;

namespace pragmascope {

/// The choice among the views of what the probe saw, and the button that captures new lanes.
class CauseViewBar : public QWidget {
    Q_OBJECT

public:
    CauseViewBar();

    /// Shows a tab for each of `causeViews`. The chosen view stays chosen if it is among them.
    void offer(const std::vector<CauseView>& causeViews);
    /// Chooses a view without emitting `changed`. A view that is not offered is ignored.
    void choose(CauseView causeView);
    CauseView chosen() const;
    void setRunning(bool running);

signals:
    void changed();
    void captureRequested();

private:
    void showCapture();

    QButtonGroup* choices_;
    QPushButton* capture_;
    bool running_ = false;
};

} // namespace pragmascope
