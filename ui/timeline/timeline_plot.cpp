#include "ui/timeline/timeline_plot.h"

#include "ui/timeline/cause_strips.h"
#include "ui/timeline/chart_notes.h"
#include "ui/timeline/overlay_labels.h"
#include "ui/timeline/strips.h"
#include "ui/timeline/timeline_labels.h"

#include <qcustomplot.h>

#include <functional>

namespace pragmascope {
namespace {

/// Lets a function paint on one of QCustomPlot's layers. The plot owns it.
class Decoration : public QCPLayerable {
public:
    Decoration(QCustomPlot* plot, const QString& layerName, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, layerName), paint_(std::move(paint)) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    void draw(QCPPainter* painter) override { paint_(*painter); }

private:
    std::function<void(QPainter&)> paint_;
};

double shareOfHeight(Strip strip, const Timeline& timeline) {
    if ((timeline.overlaid() && showsHeadlineMetric(timeline, strip)) || strip == Strip::TimeShare ||
        strip == Strip::Heat || strip == Strip::Frames) {
        return 1.8;
    }
    return strip == Strip::Throughput || strip == Strip::Latency ? 1.3 : 1;
}

void applyScale(QCPAxis* axis, const Scale& scale, const Theme& theme) {
    axis->setRange(scale.low, scale.high);
    axis->ticker().staticCast<QCPAxisTickerText>()->setTicks(QMap<double, QString>(scale.ticks));
    axis->setTickLabelColor(theme.mutedText);
    axis->grid()->setPen(QPen(theme.grid, 1));
}

// On screen, square ends and one-pixel dashes take Qt's fast paths. Rounder and wider ones double a redraw's cost.
void applyStroke(QCPGraph* graph, Stroke stroke, const QColor& color, bool onScreen) {
    if (stroke == Stroke::Line) {
        graph->setPen(QPen(color, 1.8, Qt::SolidLine, onScreen ? Qt::SquareCap : Qt::RoundCap, Qt::RoundJoin));
    } else if (stroke == Stroke::Dashed) {
        // QCustomPlot turns a width of 1 into one device pixel, which all but vanishes on a dense screen.
        const bool hairline = onScreen && graph->parentPlot()->bufferDevicePixelRatio() <= 1;
        QPen pen(color, hairline ? 1 : 1.4, Qt::CustomDashLine, Qt::FlatCap);
        pen.setDashPattern({3, 2});
        graph->setPen(pen);
    } else if (stroke == Stroke::Published) {
        graph->setPen(QPen(color, 1.4, Qt::DotLine, Qt::FlatCap));
    } else if (stroke == Stroke::Lowest || stroke == Stroke::Highest) {
        QColor shade = color;
        shade.setAlphaF(0.18F);
        graph->setPen(Qt::NoPen);
        graph->setBrush(stroke == Stroke::Highest ? QBrush(shade) : Qt::NoBrush);
    } else {
        graph->setLineStyle(QCPGraph::lsNone);
        const bool ring = stroke == Stroke::Ring;
        graph->setScatterStyle({ring ? QCPScatterStyle::ssCircle : QCPScatterStyle::ssDisc, color, ring ? 4.5 : 3.0});
    }
}

// A level stretch is one segment. Drawn as many, their ends would overlap into beads.
QVector<QCPGraphData> graphDataOf(const std::vector<QPointF>& points, Stroke stroke) {
    QVector<QCPGraphData> values;
    for (const QPointF& point : points) {
        const auto count = values.size();
        if (stroke == Stroke::Line && count >= 2 && values[count - 1].value == point.y() &&
            values[count - 2].value == point.y()) {
            values.pop_back();
        }
        values.push_back({point.x(), point.y()});
    }
    return values;
}

// `headroom` is the factor by which a linear scale reaches past the largest value.
Scale scaleOf(Strip strip, const Traces& traces, int mostSteps, double headroom) {
    double least = HUGE_VAL;
    double largest = 0;
    for (const auto& [key, points] : traces) {
        for (const QPointF& point : points) {
            if (point.y() > 0) {
                least = std::min(least, point.y());
                largest = std::max(largest, point.y());
            }
        }
    }
    if (isOfDurations(strip)) {
        // The scale gets a little headroom, so that a ring at the very top is not clipped away.
        return largest > 0 ? latencyScale(least, largest * 1.1, mostSteps) : latencyScale(0.001, 0.1, mostSteps);
    }
    if (strip == Strip::TimeShare) {
        return linearScale(1, mostSteps >= 4 ? 4 : std::min(mostSteps, 2), Measure::Share);
    }
    if (strip == Strip::Resets) {
        return linearScale(std::min(largest, 1.0), mostSteps, Measure::Share);
    }
    return linearScale(largest * headroom, mostSteps, strip == Strip::Wal ? Measure::Bytes : Measure::PerSecond);
}

} // namespace

TimelinePlot::TimelinePlot() : plot_(new QCustomPlot(this)) {
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->setFocusPolicy(Qt::NoFocus);
    // Drawing a wide line as one polygon takes over ten times as long as segment by segment.
    plot_->setPlottingHints(QCP::phFastPolylines | QCP::phCacheLabels);
    QCPLayoutGrid* grid = plot_->plotLayout();
    grid->clear();
    grid->setRowSpacing(0);
    grid->setAutoMargins(QCP::msNone);
    addDecorations();
}

void TimelinePlot::arrangeStrips() {
    std::vector<Strip> drawn;
    folded_.clear();
    for (const Strip strip : scene_->strips) {
        const bool isTheLastLeft = drawn.empty() && strip == scene_->strips.back();
        if (const auto text = isTheLastLeft ? std::nullopt : textOfEmptyStrip(scene_->timeline, strip)) {
            folded_.push_back({strip, *text});
        } else {
            drawn.push_back(strip);
        }
    }
    if (!std::ranges::equal(drawn, strips_, {}, {}, &StripPlot::strip)) {
        plot_->clearPlottables();
        plot_->plotLayout()->clear();
        strips_.clear();
        for (const Strip strip : drawn) {
            addStrip(strip);
        }
        strips_.back().area->axis(QCPAxis::atBottom)->setTickLabels(true);
    }
}

void TimelinePlot::addStrip(Strip strip) {
    auto* area = new QCPAxisRect(plot_);
    area->setAutoMargins(QCP::msNone);
    area->setMinimumSize(1, 1);
    const int row = static_cast<int>(strips_.size());
    plot_->plotLayout()->addElement(row, 0, area);
    for (const auto side : {QCPAxis::atLeft, QCPAxis::atBottom}) {
        QCPAxis* axis = area->axis(side);
        axis->setTicker(QSharedPointer<QCPAxisTickerText>::create());
        axis->setTickLabelFont(fontOf(TextStyle::Caption));
        axis->setTickLabels(side == QCPAxis::atLeft);
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setLayer("axes");
        axis->grid()->setLayer("grid");
        axis->grid()->setVisible(side == QCPAxis::atLeft);
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    if (isOfDurations(strip)) {
        area->axis(QCPAxis::atLeft)->setScaleType(QCPAxis::stLogarithmic);
    }
    strips_.push_back({strip, area});
}

void TimelinePlot::addDecorations() {
    const auto add = [this](const QString& layer, const std::function<void(QPainter&, const Scene&)>& paint) {
        new Decoration(plot_, layer, [this, paint](QPainter& painter) {
            if (!strips_.empty()) {
                paint(painter, *scene_);
            }
        });
    };
    add("background", [this](QPainter& painter, const Scene& scene) {
        paintBands(painter, scene.timeline, frame(), *scene.theme, scene.selectedCell);
    });
    add("main", [this](QPainter& painter, const Scene& scene) {
        paintFills(painter, scene.timeline, frame(), *scene.theme);
        paintColumns(painter, scene.timeline, frame(), *scene.theme);
    });
    add("axes", [this](QPainter& painter, const Scene& scene) {
        paintStripTitles(painter, scene.timeline, frame(), *scene.theme);
        const auto taken = scene.timeline.overlaid() ? paintLineLabels(painter, scene.timeline, frame(), *scene.theme)
                                                     : std::vector<QRectF>();
        paintNotes(painter, scene.timeline, frame(), *scene.theme, taken);
        if (!scene.timeline.hasSamples() && !scene.placeholder.isEmpty()) {
            paintPlaceholder(painter, frame(), *scene.theme, scene.placeholder);
        }
    });
    // The overlay has a buffer of its own, so moving the cursor does not redraw the lines.
    add("overlay", [this](QPainter& painter, const Scene& scene) {
        if (cursorTime_ && scene.timeline.hasSamples() && *cursorTime_ >= scene.range.from &&
            *cursorTime_ <= scene.range.to) {
            paintCursor(painter, scene.timeline, frame(), *scene.theme, *cursorTime_);
        }
    });
}

void TimelinePlot::setScene(const Scene& scene) {
    scene_ = scene;
    if (isVisible()) {
        load(size());
        plot_->replot(QCustomPlot::rpQueuedRefresh);
    }
}

void TimelinePlot::setCursorTime(std::optional<double> time) {
    cursorTime_ = time;
    plot_->layer("overlay")->replot();
}

TimelineFrame TimelinePlot::frame() const {
    TimelineFrame frame{
        .folded = folded_, .range = scene_->range, .tight = tight_, .heading = heading_, .legend = legend_};
    for (const StripPlot& strip : strips_) {
        const QCPRange values = strip.area->axis(QCPAxis::atLeft)->range();
        frame.strips.push_back({strip.strip, strip.area->rect(), &strip.traces, values.lower, values.upper});
    }
    return frame;
}

void TimelinePlot::paint(QCPPainter& painter, QSize size) {
    load(size);
    plot_->toPainter(&painter, size.width(), size.height());
}

void TimelinePlot::resizeEvent(QResizeEvent* /*event*/) {
    load(size());
    plot_->resize(size());
}

void TimelinePlot::load(QSize size) {
    if (!scene_) {
        return;
    }
    plot_->setBackground(scene_->theme->surface);
    arrangeStrips();
    double shares = 0;
    for (const StripPlot& strip : strips_) {
        const double share = shareOfHeight(strip.strip, scene_->timeline);
        plot_->plotLayout()->setRowStretchFactor(static_cast<int>(&strip - strips_.data()), share);
        shares += share;
    }
    const int plotWidth = size.width() - TimelineFrame::left - TimelineFrame::right;
    heading_ = headingOf(scene_->timeline, scene_->range, plotWidth);
    legend_ = legendHeightOf(scene_->timeline, scene_->range, plotWidth);
    const int header = frame().header();
    const int footer = TimelineFrame::ticks + TimelineFrame::foldedStrip * static_cast<int>(folded_.size());
    plot_->plotLayout()->setMargins({0, header, 0, footer});
    const int height = size.height() - header - footer;
    constexpr int roomyStrip = 100;
    tight_ = height < roomyStrip * std::ssize(strips_);
    const int title = tight_ ? TimelineFrame::tightStripTitle : TimelineFrame::stripTitle;
    for (StripPlot& strip : strips_) {
        strip.area->setMargins({TimelineFrame::left, title, TimelineFrame::right, 0});
        loadStrip(strip, {size.width(),
                          static_cast<int>(height * shareOfHeight(strip.strip, scene_->timeline) / shares) - title});
    }
}

void TimelinePlot::loadStrip(StripPlot& strip, QSize plotSize) {
    const Theme& theme = *scene_->theme;
    QCPAxis* time = strip.area->axis(QCPAxis::atBottom);
    QCPAxis* value = strip.area->axis(QCPAxis::atLeft);
    const Timeline& timeline = scene_->timeline;
    const Traces& traces = strip.traces = tracesOf(timeline, strip.strip, scene_->range);
    // Each column of an overlay has a time axis of its own.
    Scale times = timeline.overlaid() ? Scale{scene_->range.from, scene_->range.to}
                                      : timeScale(scene_->range, plotSize.width() / 110);
    std::erase_if(times.ticks, [&](const auto& tick) {
        const double room = (times.high - tick.first) / scene_->range.span() * plotSize.width() + TimelineFrame::right;
        return QFontMetricsF(fontOf(TextStyle::Caption)).horizontalAdvance(tick.second) / 2 + space::tiny > room;
    });
    applyScale(time, times, theme);
    const bool labelsInside = timeline.labelRoom() == 0 && hasLineLabels(timeline, strip.strip, strips_.front().strip);
    Scale scale = scaleOf(strip.strip, traces, std::clamp(plotSize.height() / 24, 1, 6),
                          labelsInside ? 1 + 14.0 / std::max(plotSize.height(), 40) : 1);
    if (!isOfDurations(strip.strip)) {
        // The range leaves room for the whole width of a line along zero.
        scale.low = -scale.high * 2 / std::max(plotSize.height(), 10);
    }
    applyScale(value, scale, theme);

    for (const auto& [key, graph] : strip.graphs) {
        graph->data()->clear();
    }
    for (const auto& [key, points] : traces) {
        if (key.stroke == Stroke::Extent) {
            continue;
        }
        QCPGraph*& graph = strip.graphs[key];
        if (!graph) {
            graph = plot_->addGraph(time, value);
            graph->setAdaptiveSampling(false); // Adaptive sampling would bridge the gaps between cells.
        }
        applyStroke(graph, key.stroke, theme.series(key.series), parentWidget() != nullptr);
        graph->data()->set(graphDataOf(points, key.stroke), true);
        if (key.stroke == Stroke::Highest) {
            graph->setChannelFillGraph(strip.graphs.at({Stroke::Lowest, key.series}));
        }
    }
}

QString plottingLibraryVersion() {
    return QCUSTOMPLOT_VERSION_STR;
}

} // namespace pragmascope
