#pragma once

#include "core/result/side_by_side.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTableWidget;

namespace pragmascope {

class DrawingView;

/// Two results: the answer, bars of both, what differs in settings and machine, and every figure.
class SideBySideView : public QWidget {
public:
    explicit SideBySideView(const ThemeManager& themes);

    void showSides(SideBySide sides);

private:
    void showBars();

    const ThemeManager& themes_;
    SideBySide sides_;
    QLabel* headline_;
    QLabel* names_;
    QLabel* caveats_;
    QComboBox* metric_;
    DrawingView* bars_;
    QTableWidget* differences_;
    QLabel* noDifferences_;
    QTableWidget* figures_;
};

} // namespace pragmascope
