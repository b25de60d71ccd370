#include "ui/cell_charts/drawing_view.h"

#include "ui/cell_charts/drawing_frame.h"

#include <QBarSet>
#include <QChart>
#include <QGraphicsLayout>
#include <QHorizontalStackedBarSeries>
#include <QLineSeries>
#include <QStyleOptionGraphicsItem>
#include <QValueAxis>

#include <algorithm>
#include <ranges>

namespace pragmascope {
namespace {

/// Paints part of the frame as an item of the chart. Qt Charts takes its own labels for rich text, and drops those that
/// repeat or stand close, so it is left to draw only the series.
class FrameLayer : public QGraphicsItem {
public:
    using Part = void (DrawingFrame::*)(QPainter&, const Theme&) const;

    FrameLayer(QChart* chart, const Drawing& drawing, const Theme& theme, Part part, double depth)
        : QGraphicsItem(chart), chart_(chart), drawing_(drawing), theme_(theme), part_(part) {
        setZValue(depth);
        setFlag(ItemUsesExtendedStyleOption);
    }

    // The chart's own rectangle would change without the scene's index being told.
    QRectF boundingRect() const override { return {0, 0, 1e5, 1e5}; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override {
        // Measuring and writing the labels of hundreds of rows is slow, and only a few are scrolled into view.
        if (const QSize size = chart_->size().toSize(); !frame_ || size != measuredFor_) {
            frame_.emplace(drawing_, measuredFor_ = size);
        }
        frame_->setExposed(widget ? option->exposedRect : boundingRect());
        (*frame_.*part_)(*painter, theme_);
    }

private:
    const QChart* chart_;
    const Drawing& drawing_;
    const Theme& theme_;
    Part part_;
    std::optional<DrawingFrame> frame_;
    QSize measuredFor_;
};

// A colour belongs to a set, so each colour is a set that is zero in the other colours' rows.
QAbstractSeries* seriesOf(const std::vector<Drawing::Bar>& bars, const Theme& theme) {
    auto* series = new QHorizontalStackedBarSeries;
    series->setBarWidth(0.62);
    const int last = std::min(std::ranges::max(bars, {}, &Drawing::Bar::series).series, seriesColorCount - 1);
    for (int index = 0; index <= last; ++index) {
        auto* set = new QBarSet({});
        for (const Drawing::Bar& bar : bars | std::views::reverse) {
            set->append(bar.series % seriesColorCount == index ? bar.length : 0);
        }
        set->setColor(theme.series(index));
        set->setPen(Qt::NoPen);
        series->append(set);
    }
    return series;
}

QAbstractSeries* seriesOf(const Drawing::Line& line, const Theme& theme) {
    auto* series = new QLineSeries;
    series->append({line.points.begin(), line.points.end()});
    series->setPen(penOf(line.pen, theme));
    return series;
}

} // namespace

DrawingView::DrawingView() {
    setObjectName("drawing");
    setScene(new QGraphicsScene(this));
    setFrameShape(QFrame::NoFrame);
    setContextMenuPolicy(Qt::NoContextMenu); // A right click then reaches the widget around the chart.
    setRenderHint(QPainter::Antialiasing);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName("Chart of the cases");
}

void DrawingView::setDrawing(Drawing drawing, const Theme& theme) {
    delete chart_;
    drawing_ = std::move(drawing);
    setAccessibleDescription(drawing_.title + ". " + drawing_.key);
    chart_ = new QChart;
    scene()->addItem(chart_);
    scene()->setBackgroundBrush(theme.surface);
    chart_->legend()->hide();
    chart_->setBackgroundVisible(false);
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    chart_->setMargins({});
    chart_->setMinimumSize(1, 1);
    new FrameLayer(chart_, drawing_, theme, &DrawingFrame::paintBelow, -100);
    new FrameLayer(chart_, drawing_, theme, &DrawingFrame::paintAbove, 100);

    if (!drawing_.bars.empty()) {
        chart_->addSeries(seriesOf(drawing_.bars, theme));
    }
    for (const Drawing::Line& line : drawing_.lines) {
        chart_->addSeries(seriesOf(line, theme));
    }
    for (const auto& [scale, side] : {std::pair(&drawing_.x, Qt::AlignBottom), std::pair(&drawing_.y, Qt::AlignLeft)}) {
        auto* axis = new QValueAxis;
        axis->setVisible(false);
        chart_->addAxis(axis, side);
        for (QAbstractSeries* series : chart_->series()) {
            series->attachAxis(axis);
        }
        axis->setRange(scale->low, scale->high);
    }
    layOut(viewport()->size());
}

void DrawingView::paint(QPainter& painter, const QRect& area) {
    layOut(area.size());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    scene()->render(&painter, area, scene()->sceneRect());
    painter.restore();
}

void DrawingView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    layOut(viewport()->size());
}

void DrawingView::layOut(QSize size) {
    if (chart_) {
        size.setHeight(std::max(size.height(), DrawingFrame(drawing_, size).leastHeight()));
        chart_->resize(size);
        chart_->setPlotArea(DrawingFrame(drawing_, size).plot());
        chart_->layout()->activate();
        scene()->setSceneRect(QRect({}, size));
    }
}

} // namespace pragmascope
