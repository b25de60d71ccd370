#pragma once

#include "ui/lanes/lanes_picture.h"
#include "ui/theme/theme_manager.h"

#include <QPixmap>
#include <QWidget>

namespace pragmascope {

/// Shows the lanes on screen. The wheel or + and - zoom, dragging pans, the arrow keys move the cursor, and a double
/// click or Home shows everything. The text at the cursor is also the widget's accessible description.
class LanesChart : public QWidget {
public:
    explicit LanesChart(const ThemeManager& themes);

    /// Call this again whenever the result changes. The call is cheap while the result's captures stay the same.
    void showLanes(const Result& result, std::optional<std::size_t> wantedCell);

    void showEverything() { setRange(std::nullopt); }

    /// Returns nothing while the whole capture is on show.
    std::optional<TimeRange> zoomedRange() const { return range_; }
    LanesPicture picture() const { return {*result_, cells_, range_, rect()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Cursor {
        int row = 0;
        double time = 0;
    };

    void setRange(std::optional<TimeRange> range);
    void zoom(double factor, double around);
    void moveCursor(std::optional<Cursor> cursor);

    const ThemeManager& themes_;
    const Result* result_ = nullptr;
    std::vector<std::size_t> cells_;
    std::vector<std::shared_ptr<const Capture>> captures_; ///< These tell when the captures of `cells_` have changed.
    std::optional<TimeRange> range_;
    std::optional<Cursor> cursor_;
    double grabbedTime_ = 0;
    QPixmap drawn_; ///< This caches all but the cursor, and is null when stale.
};

} // namespace pragmascope
