#pragma once

#include "core/summaries/side_by_side.h"
#include "ui/theme/theme_manager.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTableWidget;

namespace pragmascope {

class Banner;
class DrawingView;

/// Two results: the answer, bars of both, what differs in settings and machine, and every figure.
class SideBySideView : public QWidget {
public:
    /// `banner` reports how an export went, and must outlive the view.
    SideBySideView(const ThemeManager& themes, Banner& banner);

    struct Content {
        SideBySide shown;
        SideBySide redacted; ///< Exports use this copy.
    };

    void showSides(Content content);

private:
    std::string metric() const;
    void showBars();
    void saveReport(const QString& ending);

    const ThemeManager& themes_;
    Banner& banner_;
    SideBySide sides_;
    SideBySide redacted_;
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
