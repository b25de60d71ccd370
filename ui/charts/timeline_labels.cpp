#include "ui/charts/timeline_labels.h"

#include "ui/charts/scales.h"
#include "ui/widgets/controls.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace pragmascope {
namespace {

constexpr int lineHeight = 13;
constexpr int headerTop = 4;

void drawRule(QPainter& painter, double x, double top, const TimelineFrame& frame, const QPen& pen) {
    painter.setPen(pen);
    painter.drawLine(QLineF(std::round(x), top, std::round(x), frame.allPlots().bottom()));
}

// On one line if it fits, else broken at its last dot.
void drawBandLabel(QPainter& painter, const QString& label, double left, double width) {
    const QFontMetrics metrics = painter.fontMetrics();
    const int room = static_cast<int>(width) - space::tiny;
    QStringList lines{label};
    if (const auto dot = label.lastIndexOf(" · "); dot > 0 && metrics.horizontalAdvance(label) > room) {
        lines = {label.left(dot), label.mid(dot + 3)};
    }
    double top = headerTop + (lines.size() == 1 ? lineHeight / 2.0 : 0);
    for (const QString& line : lines) {
        painter.drawText(QRectF(left, top, width, lineHeight), Qt::AlignCenter | Qt::TextDontClip,
                         metrics.elidedText(line, Qt::ElideRight, room));
        top += lineHeight;
    }
}

void paintCellLabels(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme) {
    for (const Band& band : timeline.bands()) {
        const double left = frame.xOf(std::max(band.time.from, frame.range.from));
        const double right = frame.xOf(std::min(band.time.to, frame.range.to));
        if (right <= left) {
            continue;
        }
        if (band.time.from > frame.range.from) {
            drawRule(painter, left, headerTop, frame, QPen(theme.border, 1, Qt::DashLine));
        }
        const CellResult& cell = timeline.result().cells[band.cell];
        const bool partial =
            band.trial && (band.trial->status == Status::Cancelled || band.trial->status == Status::Failed);
        painter.setPen(theme.series(cell.cell.series));
        drawBandLabel(painter, qt(cell.cell.label + (partial ? " · " + std::string(nameOf(band.trial->status)) : "")),
                      left, right - left);
    }
}

// The change that is still in force at the left edge keeps its label there after its marker has scrolled away.
std::vector<Marker> markersFrom(const Timeline& timeline, double from) {
    std::vector<Marker> markers = timeline.markers();
    const auto newestFirst = markers | std::views::reverse;
    const auto inForce =
        std::ranges::find_if(newestFirst, [&](const Marker& each) { return each.series && each.time <= from; });
    if (inForce != newestFirst.end()) {
        inForce->time = from;
    }
    return markers;
}

// Labels alternate between two rows, so that each has the room up to the marker after next.
void paintMarkers(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme) {
    const std::vector<Marker> markers = markersFrom(timeline, frame.range.from);
    const double edge = frame.allPlots().right() + TimelineFrame::right;
    for (std::size_t index = 0; index < markers.size(); ++index) {
        const Marker& marker = markers[index];
        if (marker.time < frame.range.from || marker.time > frame.range.to) {
            continue;
        }
        const QColor color = marker.series ? theme.series(*marker.series) : theme.secondaryText;
        const double x = frame.xOf(marker.time);
        const double top = headerTop + static_cast<double>(index % 2) * lineHeight;
        if (marker.time > frame.range.from) {
            drawRule(painter, x, top, frame, QPen(color, 1, Qt::DashLine));
        }
        const double end = index + 2 < markers.size() ? std::min(edge, frame.xOf(markers[index + 2].time)) : edge;
        const QFontMetrics metrics = painter.fontMetrics();
        // The newest marker is born at the right edge, so its label hangs to the left until there is room.
        const bool hangsLeft = end == edge && x + space::small + metrics.horizontalAdvance(marker.label) > edge;
        const double start = index >= 2 ? std::max(0.0, frame.xOf(markers[index - 2].time) + space::small +
                                                            metrics.horizontalAdvance(markers[index - 2].label))
                                        : 0;
        const QRectF area = hangsLeft && x - start > end - x
                                ? QRectF(start, top, x - start - space::tiny, lineHeight)
                                : QRectF(x + space::tiny, top, end - x - space::small, lineHeight);
        painter.setPen(color);
        painter.drawText(area, (area.left() < x ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter | Qt::TextDontClip,
                         metrics.elidedText(marker.label, Qt::ElideRight, static_cast<int>(area.width())));
    }
}

QString keyOf(Lane lane) {
    if (lane == Lane::Latency) {
        return "log scale · rings: nothing finished, age of the oldest in flight";
    }
    return lane == Lane::Busy ? "all groups · solid: errors returned · dashed: waits absorbed by the busy handler" : "";
}

QRect titleRowOf(const TimelineFrame::LaneArea& area) {
    return {QPoint(space::medium, area.plot.top() - TimelineFrame::laneTitle + 7),
            QPoint(area.plot.right(), area.plot.top() - 7)};
}

void drawTag(QPainter& painter, const QString& text, QPoint anchor, const TimelineFrame& frame, const Theme& theme) {
    QRect box(0, 0, painter.fontMetrics().horizontalAdvance(text) + space::medium, 18);
    box.moveCenter(anchor);
    box.moveLeft(std::max(0, std::min(box.left(), frame.allPlots().right() + TimelineFrame::right - box.width() - 2)));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.text);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(theme.surface);
    painter.drawText(box, Qt::AlignCenter, text);
}

} // namespace

double TimelineFrame::xOf(double time) const {
    return allPlots().left() + (time - range.from) / range.span() * allPlots().width();
}

double TimelineFrame::timeAt(double x) const {
    return range.from + (x - allPlots().left()) / allPlots().width() * range.span();
}

void paintBands(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme,
                std::optional<std::size_t> selected) {
    if (selected && *selected < timeline.bands().size() && timeline.bands().size() > 1) {
        const TimeRange time = timeline.bands()[*selected].time;
        const QRectF tint(QPointF(frame.xOf(std::max(time.from, frame.range.from)), 2),
                          QPointF(frame.xOf(std::min(time.to, frame.range.to)), frame.allPlots().bottom() + 1));
        if (tint.isValid()) {
            painter.fillRect(tint, theme.selection);
        }
    }
    painter.setFont(fontOf(TextStyle::CaptionStrong));
    if (timeline.result().mode == Mode::Live) {
        paintMarkers(painter, timeline, frame, theme);
    } else {
        paintCellLabels(painter, timeline, frame, theme);
    }
}

void paintLaneTitles(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme) {
    for (const TimelineFrame::LaneArea& area : frame.lanes) {
        QRect row = titleRowOf(area);
        const QString title = timeline.titleOf(area.lane);
        painter.setFont(fontOf(TextStyle::Strong));
        painter.setPen(theme.text);
        painter.drawText(row, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, title);
        row.setLeft(row.left() + painter.fontMetrics().horizontalAdvance(title) + space::large);
        painter.setFont(fontOf(TextStyle::Caption));
        painter.setPen(theme.mutedText);
        painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         painter.fontMetrics().elidedText(keyOf(area.lane), Qt::ElideLeft, row.width()));
    }
}

void paintCursor(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme,
                 double time) {
    const int x = static_cast<int>(std::lround(frame.xOf(time)));
    drawRule(painter, x, TimelineFrame::header, frame, QPen(theme.mutedText, 1));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(fontOf(TextStyle::CaptionStrong));
    for (const TimelineFrame::LaneArea& area : frame.lanes) {
        if (const QString text = timeline.readout(area.lane, time); !text.isEmpty()) {
            drawTag(painter, text, {x, titleRowOf(area).center().y()}, frame, theme);
        }
    }
    QString where = clockText(std::round(time * 10) / 10);
    if (const Band* band = timeline.bandAt(time)) {
        where += " · " + qt(timeline.result().cells[band->cell].cell.label);
    }
    drawTag(painter, where, {x, frame.allPlots().bottom() + TimelineFrame::footer / 2 + 1}, frame, theme);
}

void paintPlaceholder(QPainter& painter, const TimelineFrame& frame, const Theme& theme, const QString& text) {
    painter.setFont(fontOf(TextStyle::Body));
    QRect box = painter.fontMetrics().boundingRect(frame.allPlots(), Qt::AlignCenter | Qt::TextWordWrap, text);
    box.moveCenter(frame.lanes.front().plot.center());
    painter.fillRect(box.adjusted(-space::medium, -space::tiny, space::medium, space::tiny), theme.surface);
    painter.setPen(theme.secondaryText);
    painter.drawText(box, Qt::AlignCenter | Qt::TextWordWrap, text);
}

} // namespace pragmascope
