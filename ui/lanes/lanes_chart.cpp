#include "ui/lanes/lanes_chart.h"

#include "core/summaries/probe_summaries.h"
#include "core/support/lists.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

constexpr double narrowestSpan = 20e-6;
constexpr double zoomStep = 1.5;

} // namespace

LanesChart::LanesChart(const ThemeManager& themes) : themes_(themes) {
    setObjectName("lanes");
    setAccessibleName("What each connection did");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    connect(&themes, &ThemeManager::changed, this, [this] { setRange(range_); });
}

void LanesChart::showLanes(const Result& result, std::optional<std::size_t> wantedCell) {
    result_ = &result;
    cells_ = cellsWithLanes(result, wantedCell);
    const auto captures = mapped(cells_, [&](std::size_t cell) { return lanesOf(result.cells[cell])->capture; });
    if (std::exchange(captures_, captures) != captures) {
        cursor_.reset();
        setMinimumHeight(picture().leastHeight());
        setRange(range_);
    }
}

void LanesChart::setRange(std::optional<TimeRange> range) {
    const double length = result_ ? picture().extent().to : 0;
    range_.reset();
    if (range && range->span() < length) {
        const double from = std::clamp(range->from, 0.0, length - range->span());
        range_ = {from, from + range->span()};
    }
    drawn_ = {};
    update();
}

void LanesChart::zoom(double factor, double around) {
    const TimeRange shown = picture().range();
    const double span = std::max(shown.span() * factor, narrowestSpan);
    const double from = around - (around - shown.from) * span / shown.span();
    setRange(TimeRange{from, from + span});
}

void LanesChart::moveCursor(std::optional<Cursor> cursor) {
    cursor_ = cursor;
    setAccessibleDescription(cursor ? picture().describe(cursor->row, cursor->time) : "");
    update();
}

void LanesChart::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = themes_.theme();
    QPainter painter(this);
    if (cells_.empty()) {
        painter.fillRect(rect(), theme.surface);
        painter.setFont(fontOf(TextStyle::Body));
        painter.setPen(theme.secondaryText);
        painter.drawText(rect(), Qt::AlignCenter,
                         "Lanes appear here: what each connection did for a moment of each trial.");
        return;
    }
    if (drawn_.size() != size() * devicePixelRatio()) {
        drawn_ = QPixmap(size() * devicePixelRatio());
        drawn_.setDevicePixelRatio(devicePixelRatio());
        drawn_.fill(theme.surface);
        QPainter onPixmap(&drawn_);
        picture().paint(onPixmap, theme);
    }
    painter.drawPixmap(0, 0, drawn_);
    if (cursor_) {
        picture().paintCursor(painter, theme, cursor_->row, cursor_->time);
    }
}

void LanesChart::mousePressEvent(QMouseEvent* event) {
    grabbedTime_ = picture().timeAt(event->position().x());
}

void LanesChart::mouseMoveEvent(QMouseEvent* event) {
    if (range_ && event->buttons().testFlag(Qt::LeftButton)) {
        const double shift = grabbedTime_ - picture().timeAt(event->position().x());
        setRange(TimeRange{range_->from + shift, range_->to + shift});
    }
    const LanesPicture shown = picture();
    const std::optional<int> row = shown.rowAt(event->position().y());
    const double time = shown.timeAt(event->position().x());
    const bool within = row && time >= shown.range().from && time <= shown.range().to;
    moveCursor(within ? std::optional(Cursor{*row, time}) : std::nullopt);
}

void LanesChart::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    setRange(std::nullopt);
}

void LanesChart::wheelEvent(QWheelEvent* event) {
    constexpr double oneNotch = 120;
    zoom(std::pow(zoomStep, -event->angleDelta().y() / oneNotch), picture().timeAt(event->position().x()));
}

void LanesChart::keyPressEvent(QKeyEvent* event) {
    const LanesPicture shown = picture();
    const TimeRange range = shown.range();
    Cursor cursor = cursor_.value_or(Cursor{0, range.from + range.span() / 2});
    const int key = cells_.empty() ? 0 : event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        const double step = range.span() / (key == Qt::Key_Left ? -100 : 100);
        cursor.time = std::clamp(cursor.time + step, 0.0, shown.extent().to);
        if (cursor.time < range.from || cursor.time > range.to) {
            setRange(TimeRange{range.from + step, range.to + step});
        }
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        cursor.row = std::clamp(cursor.row + (key == Qt::Key_Up ? -1 : 1), 0, shown.rowCount() - 1);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoom(key == Qt::Key_Minus ? zoomStep : 1 / zoomStep, cursor.time);
    } else if (key == Qt::Key_Home) {
        setRange(std::nullopt);
    } else {
        QWidget::keyPressEvent(event);
        return;
    }
    moveCursor(cursor);
}

void LanesChart::leaveEvent(QEvent* /*event*/) {
    moveCursor(std::nullopt);
}

} // namespace pragmascope
