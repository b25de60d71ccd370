#pragma once

#include "core/result/result.h"
#include "ui/theme/theme.h"

#include <QGraphicsView>

class QChart;

namespace pragmascope {

/// One bar a cell, from zero, with its figure and any published one beside it. Qt Charts is deprecated since Qt 6.10,
/// and this is the only class that uses it.
class BarChart : public QGraphicsView {
public:
    BarChart();

    /// Copies what it needs.
    void setBars(const Result& result, const Metric& metric, const Theme& theme);
    /// For export.
    void paint(QPainter& painter, const QRect& area);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOut(QSize size);

    QChart* chart_ = nullptr;
    int bars_ = 0;
};

} // namespace pragmascope
