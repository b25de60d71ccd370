#include "ui/timeline/timeline_chart.h"

#include "core/support/lists.h"
#include "ui/timeline/chart_notes.h"
#include "ui/timeline/strips.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>

#include <cmath>
#include <utility>

namespace pragmascope {
namespace {

constexpr double narrowestSpan = 1;
constexpr double zoomStep = 1.3;
constexpr double scrollStepsPerSecond = 10;

int toSteps(double seconds) {
    return static_cast<int>(std::lround(seconds * scrollStepsPerSecond));
}

} // namespace

TimelineChart::TimelineChart(const ThemeManager& themes)
    : themes_(themes), plot_(new TimelinePlot), scrollBar_(new QScrollBar(Qt::Horizontal)) {
    setObjectName("timeline");
    setAccessibleName("Charts over time");
    setAccessibleDescription("The arrow keys move the cursor, plus and minus zoom, and Home shows everything.");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumHeight(200);
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    scrollBar_->setAccessibleName("Scroll through time");
    scrollBar_->setFocusPolicy(Qt::TabFocus);

    QVBoxLayout* column = makeColumn(0, 0, this);
    column->addWidget(plot_, 1);
    column->addWidget(scrollBar_);
    connect(scrollBar_, &QScrollBar::valueChanged, this, [this](int steps) { scrollTo(steps / scrollStepsPerSecond); });
    connect(&themes, &ThemeManager::changed, this, &TimelineChart::refresh);
}

void TimelineChart::setResult(const Result& result, std::size_t group) {
    result_ = &result;
    second_ = nullptr;
    selectedCell_.reset();
    zoomedSpan_.reset();
    scrolledTo_.reset();
    setView(group, {});
}

void TimelineChart::setResults(const Result& a, const Result& b, const SideBySide& sides) {
    result_ = &a;
    second_ = &b;
    sides_ = &sides;
    strips_ = possibleStripsOf(a);
    for (const Strip strip : possibleStripsOf(b)) {
        addIfNew(strips_, strip);
    }
    std::erase(strips_, Strip::Wal);
    resetView();
}

void TimelineChart::setView(std::size_t group, std::vector<Strip> strips) {
    group_ = group;
    strips_ = std::move(strips);
    refresh();
}

std::optional<TimeRange> TimelineChart::partialRange() const {
    return range_ == extent_ ? std::nullopt : std::optional(range_);
}

std::optional<ChartNote> TimelineChart::noteAt(QPointF point) const {
    return pragmascope::noteAt(plot_->scene().timeline, plot_->frame(), point);
}

void TimelineChart::setSelectedCell(std::optional<std::size_t> cell) {
    selectedCell_ = cell;
    refresh();
}

void TimelineChart::refresh() {
    if (!result_) {
        return;
    }
    const std::vector<Strip> strips = second_ ? strips_ : shownStripsOf(*result_, strips_);
    const Timeline timeline = second_ ? Timeline(*result_, *second_, *sides_) : Timeline(*result_, group_, strips);
    if (timeline.overlaid() != std::exchange(overlaid_, timeline.overlaid())) {
        zoomedSpan_.reset();
        scrolledTo_.reset();
    }
    extent_ = timeline.extent();
    range_ = rangeWithin(extent_);
    plot_->setScene({timeline, strips, range_, &themes_.theme(), selectedCell_,
                     result_->status == Status::Pending ? "Click Run to measure every case, or Play live to change "
                                                          "settings while the workload runs."
                                                        : ""});

    const QSignalBlocker notTheUser(scrollBar_);
    scrollBar_->setRange(toSteps(extent_.from), toSteps(std::max(extent_.from, extent_.to - range_.span())));
    scrollBar_->setPageStep(toSteps(range_.span()));
    scrollBar_->setSingleStep(std::max(1, toSteps(range_.span() / 10)));
    scrollBar_->setValue(toSteps(range_.from));
    scrollBar_->setVisible(scrollBar_->maximum() > scrollBar_->minimum());
}

TimeRange TimelineChart::rangeWithin(TimeRange extent) const {
    double whole = extent.span();
    if (result_->mode == Mode::Live && !overlaid_) {
        // While it plays, the axis steps from 15 to 30 to 60 seconds, so that the first lines are not specks.
        const bool playing = result_->status == Status::Running || whole == 0;
        whole = playing
                    ? std::clamp(std::exp2(std::ceil(std::log2(whole / liveSpan))) * liveSpan, liveSpan / 4, liveSpan)
                    : whole;
    }
    if (!zoomedSpan_ && whole == extent.span()) {
        return extent;
    }
    const double span = zoomedSpan_.value_or(whole);
    const double latest = std::max(extent.from, extent.to - span);
    const double from = std::clamp(scrolledTo_.value_or(latest), extent.from, latest);
    return {from, from + span};
}

void TimelineChart::scrollTo(double from) {
    const bool atTheEnd = toSteps(from) >= toSteps(extent_.to - zoomedSpan_.value_or(range_.span()));
    scrolledTo_ = atTheEnd ? std::nullopt : std::optional(from);
    refresh();
}

void TimelineChart::zoom(double factor, double around) {
    const double widest = std::max(extent_.span(), range_.span());
    zoomedSpan_ = std::clamp(range_.span() * factor, std::min(narrowestSpan, widest), widest);
    scrollTo(around - (around - range_.from) * *zoomedSpan_ / range_.span());
}

void TimelineChart::resetView() {
    zoomedSpan_.reset();
    scrolledTo_.reset();
    refresh();
}

void TimelineChart::moveCursor(std::optional<double> time) {
    cursorTime_ = time;
    plot_->setCursorTime(time);
}

void TimelineChart::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void TimelineChart::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) {
        drag_ = Drag{event->position().x(), range_.from};
    }
}

void TimelineChart::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (drag_ && (drag_->moved || std::abs(x - drag_->x) >= QApplication::startDragDistance())) {
        drag_->moved = true;
        scrollTo(drag_->from + plot_->frame().timeAt(drag_->x) - plot_->frame().timeAt(x));
    }
    moveCursor(plot_->frame().timeAt(x));
}

void TimelineChart::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto drag = std::exchange(drag_, std::nullopt); drag && !drag->moved && result_) {
        if (const std::optional<ChartNote> nearest = noteAt(event->position())) {
            emit cellClicked(nearest->cell);
        }
    }
}

void TimelineChart::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    resetView();
}

void TimelineChart::wheelEvent(QWheelEvent* event) {
    constexpr double oneNotch = 120;
    zoom(std::pow(zoomStep, -event->angleDelta().y() / oneNotch), plot_->frame().timeAt(event->position().x()));
}

void TimelineChart::keyPressEvent(QKeyEvent* event) {
    const double cursor = std::clamp(cursorTime_.value_or(range_.from + range_.span() / 2), range_.from, range_.to);
    const double step = std::max(toSeconds(sampleInterval), range_.span() / 200);
    switch (event->key()) {
    case Qt::Key_Left:
        moveCursor(std::max(range_.from, cursor - step));
        break;
    case Qt::Key_Right:
        moveCursor(std::min(range_.to, cursor + step));
        break;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        zoom(1 / zoomStep, cursor);
        break;
    case Qt::Key_Minus:
        zoom(zoomStep, cursor);
        break;
    case Qt::Key_Home:
        resetView();
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

void TimelineChart::leaveEvent(QEvent* /*event*/) {
    moveCursor(std::nullopt);
}

} // namespace pragmascope
