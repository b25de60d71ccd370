#pragma once

#include "ui/theme/theme_manager.h"
#include "ui/timeline/timeline_plot.h"

class QScrollBar;

namespace pragmascope {

/// Live play shows this many seconds while it goes on.
constexpr double liveSpan = 60;

/// Shows the stack of live charts, with one cursor, zoom and scroll position for all strips.
///
/// The wheel or + and - zoom, dragging or the scroll bar pans, the arrow keys move the cursor, and a double click or
/// Home goes back to the whole run. Live play shows the last minute and follows it, unless it was scrolled back.
class TimelineChart : public QWidget {
    Q_OBJECT

public:
    explicit TimelineChart(const ThemeManager& themes);

    /// The result must live until the chart is destroyed or given another. Call `refresh` whenever it changes.
    void setResult(const Result& result, std::size_t group);
    /// Shows two results overlaid. All three must live until the chart is destroyed or given others.
    void setResults(const Result& a, const Result& b, const SideBySide& sides);
    /// Empty `strips` are those that the result's choices give. The zoom stays, unless the layout changes.
    void setView(std::size_t group, std::vector<Strip> strips);
    void setSelectedCell(std::optional<std::size_t> cell);
    void refresh();
    void resetView();

    /// Returns the part of the time axis that is on show.
    TimeRange range() const { return range_; }
    /// Returns the range only while it is a part of the whole, or live play is showing its last minute.
    std::optional<TimeRange> partialRange() const;
    /// Lists the strips on show, folded or not.
    const std::vector<Strip>& strips() const { return plot_->scene().strips; }
    /// Returns a note without text for a point of this widget, or nothing outside the bands.
    std::optional<ChartNote> noteAt(QPointF point) const;

signals:
    void cellClicked(std::size_t cell);

protected:
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Drag {
        double x;
        double from;
        bool moved = false;
    };

    TimeRange rangeWithin(TimeRange extent) const;
    void scrollTo(double from);
    void zoom(double factor, double around);

    void moveCursor(std::optional<double> time);

    const ThemeManager& themes_;
    std::vector<Strip> strips_;
    TimelinePlot* plot_;
    QScrollBar* scrollBar_;
    const Result* result_ = nullptr;
    const Result* second_ = nullptr; ///< `second_` and `sides_` are null unless two results are on show.
    const SideBySide* sides_ = nullptr;
    std::size_t group_ = 0;
    bool overlaid_ = false;
    std::optional<std::size_t> selectedCell_;
    std::optional<double> zoomedSpan_;
    std::optional<double> scrolledTo_; ///< While this is empty, the view follows the end.
    TimeRange range_;
    TimeRange extent_;
    std::optional<double> cursorTime_;
    std::optional<Drag> drag_;
};

} // namespace pragmascope
