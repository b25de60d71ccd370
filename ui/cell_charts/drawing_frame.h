#pragma once

#include "ui/cell_charts/drawing.h"
#include "ui/theme/theme.h"

#include <QPen>

namespace pragmascope {

QPen penOf(Drawing::Pen pen, const Theme& theme);

/// Lays a drawing out at one size, and paints everything but its bars and lines. The drawing must outlive the frame.
class DrawingFrame {
public:
    DrawingFrame(const Drawing& drawing, QSize size);

    const QRectF& plot() const { return plot_; }
    /// Returns the height in pixels below which rows would run into each other.
    int leastHeight() const;
    int rowsThatFit() const;

    /// Paints the grid, the tiles, the segments and the labels around the plot.
    void paintBelow(QPainter& painter, const Theme& theme) const;
    /// Paints the whiskers, dots and notes.
    void paintAbove(QPainter& painter, const Theme& theme) const;

    /// Lets the painting skip the rows outside a rectangle of pixels.
    void setExposed(const QRectF& exposed) { exposed_ = exposed; }

private:
    bool isExposed(double y) const;
    QPointF placeOf(QPointF point) const;
    QFont rowFont() const;
    QFont noteFont() const;
    /// Returns the height that the legend takes.
    double layOutLegend();
    void paintAxes(QPainter& painter, const Theme& theme) const;
    void paintSegments(QPainter& painter, const Theme& theme) const;
    void paintTiles(QPainter& painter, const Theme& theme) const;

    const Drawing& drawing_;
    QSize size_;
    std::vector<QRectF> legend_;
    double margins_ = 0; ///< This is the height above and below the plot together.
    QRectF plot_;
    std::optional<QRectF> exposed_;
};

} // namespace pragmascope
