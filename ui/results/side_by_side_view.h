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
class TimelineChart;

/// Two results: the answer, their lines overlaid or bars of both, what differs in settings and machine, and every
/// figure.
class SideBySideView : public QWidget {
public:
    /// `banner` reports how an export went, and must outlive the view.
    SideBySideView(const ThemeManager& themes, Banner& banner);

    struct Content {
        Result a;
        Result b;
        SideBySide sides{};
    };

    void showSides(Content content);

private:
    QWidget* makeCharts();
    std::string metric() const;
    void showBars();
    void saveReport(const QString& ending);

    const ThemeManager& themes_;
    Banner& banner_;
    std::unique_ptr<Content> content_; ///< The charts point into the content, so it never moves.
    QLabel* headline_;
    QLabel* names_;
    QLabel* caveats_;
    QComboBox* metric_;
    TimelineChart* lines_;
    DrawingView* bars_;
    QTableWidget* differences_;
    QLabel* noDifferences_;
    QTableWidget* figures_;
};

} // namespace pragmascope
