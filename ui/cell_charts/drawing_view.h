#pragma once

#include "ui/cell_charts/drawing.h"
#include "ui/theme/theme.h"

#include <QGraphicsView>

class QChart;

namespace pragmascope {

/// Shows a Drawing, without its title and key. Qt Charts is deprecated since Qt 6.10, and this is the only class that
/// uses it.
class DrawingView : public QGraphicsView {
public:
    DrawingView();

    void setDrawing(Drawing drawing, const Theme& theme);
    const Drawing& drawing() const { return drawing_; }
    /// Paints the drawing into `area`, for export.
    void paint(QPainter& painter, const QRect& area);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOut(QSize size);

    Drawing drawing_;
    QChart* chart_ = nullptr;
};

} // namespace pragmascope
