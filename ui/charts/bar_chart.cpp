#include "ui/charts/bar_chart.h"

#include "core/result/summary_table.h"
#include "ui/charts/scales.h"
#include "ui/widgets/controls.h"

#include <QBarCategoryAxis>
#include <QBarSet>
#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsSimpleTextItem>
#include <QHorizontalStackedBarSeries>

#include <algorithm>

namespace pragmascope {
namespace {

constexpr int leastRowHeight = 14;
constexpr int manyBars = 12;
constexpr int widestText = 360;

struct Bar {
    QString label;
    QString figure;
    double value;
    int series;
};

// Qt Charts counts categories from the bottom, so the last cell comes first.
std::vector<Bar> barsOf(const Result& result, const Metric& metric) {
    std::vector<Bar> bars;
    for (const CellResult& cell : result.cells) {
        const std::optional<double> value = result.valueOf(metric, cell);
        std::string figure = formatMeasure(metric.measure(), value);
        if (const auto citation = publishedFigure(result.experiment, cell.cell.settings, metric)) {
            figure += "  (published " + formatPublished(metric.measure(), citation->value) + ")";
        }
        bars.insert(bars.begin(), {qt(cell.cell.label), qt(figure), value.value_or(0), cell.cell.series});
    }
    return bars;
}

// A colour belongs to a set, so each series is a set that is zero in the other series' rows.
QHorizontalStackedBarSeries* seriesOf(const std::vector<Bar>& bars, const Theme& theme) {
    auto* series = new QHorizontalStackedBarSeries;
    series->setBarWidth(0.62);
    const int last = std::ranges::max(bars, {}, &Bar::series).series;
    for (int index = 0; index <= last; ++index) {
        auto* set = new QBarSet({});
        for (const Bar& bar : bars) {
            set->append(bar.series == index ? bar.value : 0);
        }
        set->setColor(theme.series(index));
        set->setPen(Qt::NoPen);
        series->append(set);
    }
    return series;
}

// Its own labels are rich text, and it drops those that repeat or stand close, so the bars are labelled here.
QAbstractAxis* rowAxisOf(const std::vector<Bar>& bars) {
    auto* axis = new QBarCategoryAxis;
    for (std::size_t row = 0; row < bars.size(); ++row) {
        axis->append(QString::number(row));
    }
    axis->setLabelsVisible(false);
    axis->setGridLineVisible(false);
    return axis;
}

// Beside the point `at` of the chart, wherever that comes to lie. Gives its width.
int addText(QChart* chart, const QString& text, const QFont& font, const QColor& color, QPointF at,
            Qt::AlignmentFlag side) {
    auto* item = new QGraphicsSimpleTextItem(QFontMetrics(font).elidedText(text, Qt::ElideMiddle, widestText), chart);
    item->setFont(font);
    item->setBrush(color);
    item->setZValue(100);
    const QSizeF size = item->boundingRect().size();
    const QPointF beside(side == Qt::AlignLeft ? -space::small - size.width() : space::small, -size.height() / 2);
    const QPointF offset = side == Qt::AlignBottom ? QPointF(-size.width() / 2, 6) : beside;
    QObject::connect(chart, &QChart::plotAreaChanged, chart,
                     [chart, item, at, offset] { item->setPos(chart->mapToPosition(at) + offset); });
    return static_cast<int>(size.width());
}

QAbstractAxis* valueAxisOf(const std::vector<Bar>& bars, Measure measure) {
    const Scale scale = linearScale(std::ranges::max(bars, {}, &Bar::value).value, 5, measure);
    auto* axis = new QCategoryAxis;
    axis->setStartValue(-1);
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    for (const auto& [value, text] : scale.ticks) {
        axis->append(text, value);
    }
    axis->setRange(0, scale.high);
    axis->setLabelsFont(fontOf(TextStyle::Caption));
    return axis;
}

} // namespace

BarChart::BarChart() {
    setObjectName("bars");
    setAccessibleName("Bars of the cells");
    setScene(new QGraphicsScene(this));
    setFrameShape(QFrame::NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void BarChart::setBars(const Result& result, const Metric& metric, const Theme& theme) {
    const std::vector<Bar> bars = barsOf(result, metric);
    bars_ = static_cast<int>(bars.size());
    delete chart_;
    chart_ = new QChart;
    scene()->addItem(chart_);
    scene()->setBackgroundBrush(theme.surface);
    chart_->legend()->hide();
    chart_->setBackgroundVisible(false);
    chart_->layout()->setContentsMargins(0, 0, 0, 0);

    QHorizontalStackedBarSeries* series = seriesOf(bars, theme);
    chart_->addSeries(series);
    for (const auto& [axis, side] :
         {std::pair(rowAxisOf(bars), Qt::AlignLeft), std::pair(valueAxisOf(bars, metric.measure()), Qt::AlignBottom)}) {
        axis->setLabelsColor(theme.mutedText);
        axis->setGridLineColor(theme.grid);
        axis->setLineVisible(false);
        axis->setTruncateLabels(false);
        chart_->addAxis(axis, side);
        series->attachAxis(axis);
    }

    const bool many = bars_ > manyBars;
    int labelsWidth = 0;
    int figuresWidth = 0;
    for (int row = 0; row < bars_; ++row) {
        const Bar& bar = bars[row];
        labelsWidth =
            std::max(labelsWidth, addText(chart_, bar.label, fontOf(many ? TextStyle::Caption : TextStyle::Body),
                                          theme.text, QPointF(0, row), Qt::AlignLeft));
        figuresWidth =
            std::max(figuresWidth, addText(chart_, bar.figure, fontOf(many ? TextStyle::Caption : TextStyle::Small),
                                           theme.secondaryText, QPointF(bar.value, row), Qt::AlignRight));
    }
    // The axis drops a label that reaches past its end.
    addText(chart_, "0", fontOf(TextStyle::Caption), theme.mutedText, {0, -0.5}, Qt::AlignBottom);
    chart_->setMargins({labelsWidth + space::large, space::tiny, figuresWidth + space::large, 0});
    layOut(viewport()->size());
}

void BarChart::paint(QPainter& painter, const QRect& area) {
    layOut(area.size());
    scene()->render(&painter, area, scene()->sceneRect());
}

void BarChart::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    layOut(viewport()->size());
}

void BarChart::layOut(QSize size) {
    if (chart_) {
        size.setHeight(std::max(size.height(), (bars_ + 2) * leastRowHeight));
        chart_->resize(size);
        chart_->layout()->activate();
        scene()->setSceneRect(QRect({}, size));
    }
}

} // namespace pragmascope
