#include "ui/timeline/chart_notes.h"

#include "ui/widgets/controls.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

constexpr int noteFlags = Qt::AlignCenter | Qt::TextWordWrap;

// Counts the points of the strip's lines that a box would hide.
std::ptrdiff_t pointsUnder(const QRectF& box, const TimelineFrame& frame, const TimelineFrame::StripArea& area) {
    std::ptrdiff_t count = 0;
    for (const auto& [key, points] : *area.traces) {
        count += std::ranges::count_if(points, [&](const QPointF& point) {
            return !std::isnan(point.y()) &&
                   box.adjusted(-6, -3, 6, 3).contains(frame.xOf(point.x()), area.yOf(point.y()));
        });
    }
    return count;
}

QRectF boxOfNote(const ChartNote& note, QSizeF size, QPointF target, const TimelineFrame& frame,
                 const TimelineFrame::StripArea& area, const std::vector<QRectF>& taken) {
    constexpr double arrowLength = 20;
    const auto centredAt = [&](double x, double y) {
        const QRect plot = area.plot;
        return QRectF({std::max<double>(plot.left(), std::min(x - size.width() / 2, plot.right() - size.width())),
                       std::max<double>(plot.top() - space::tiny,
                                        std::min(y - size.height() / 2, plot.bottom() - size.height()))},
                      size);
    };
    if (note.height) {
        const QRectF chosen = centredAt(target.x(), area.plot.bottom() - *note.height * area.plot.height());
        // A note moves off a label, and off the line itself, where its arrow would have no length.
        if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(chosen); }) &&
            (!note.arrow || !chosen.adjusted(0, -space::medium, 0, space::medium).contains(target))) {
            return chosen;
        }
    }
    std::vector<QRectF> candidates;
    for (const double across : {0.0, 1.0, -1.0}) {
        for (const double down : {-1.0, 1.0, -2.0, 2.0}) {
            candidates.push_back(centredAt(target.x() + across * (size.width() / 2 + arrowLength),
                                           target.y() + down * (size.height() / 2 + arrowLength)));
        }
    }
    return std::ranges::min(candidates, {}, [&](const QRectF& box) {
        const bool hidesTarget =
            box.adjusted(-space::small, -space::small, space::small, space::small).contains(target);
        return std::tuple(
            hidesTarget, std::ranges::count_if(taken, [&](const QRectF& other) { return other.intersects(box); }),
            std::ranges::count_if(
                taken, [&](const QRectF& other) { return other.intersects(box | QRectF(target, QSizeF(1, 1))); }),
            pointsUnder(box, frame, area));
    });
}

void paintArrow(QPainter& painter, const QRectF& box, QPointF target, const QColor& color) {
    const QPointF from(std::clamp(target.x(), box.left(), box.right()),
                       std::clamp(target.y(), box.top(), box.bottom()));
    QLineF shaft(from, target);
    shaft.setLength(std::max(shaft.length() - 3, 1.0));
    painter.setPen(QPen(color, 1.2));
    painter.drawLine(shaft);
    const auto barb = [&](double turn) { return shaft.p2() + QLineF::fromPolar(7, shaft.angle() + turn).p2(); };
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF({shaft.p2(), barb(155), barb(-155)}));
}

} // namespace

void paintNotes(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme,
                std::vector<QRectF> taken) {
    constexpr double widestNote = 260;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(fontOf(TextStyle::Small));
    for (const ChartNote& note : timeline.result().charts.notes) {
        const Band* band = timeline.bandOf(note.cell);
        const auto area = std::ranges::find(frame.strips, note.strip, &TimelineFrame::StripArea::strip);
        const bool isOfAllGroups = note.strip == Strip::Busy || note.strip == Strip::Wal ||
                                   note.strip == Strip::Frames || note.strip == Strip::Checkpoints;
        if (!band || area == frame.strips.end() || (note.group != band->group && !isOfAllGroups)) {
            continue;
        }
        const double time = std::min(band->time.from + toSeconds(note.at), band->time.to);
        if (time < frame.range.from || time > frame.range.to) {
            continue;
        }
        const std::optional<QPointF> onLine = note.arrow ? pointNear(*area->traces, *band, time) : std::nullopt;
        const QPointF target = onLine ? QPointF(frame.xOf(onLine->x()), area->yOf(onLine->y()))
                                      : QPointF(frame.xOf(time), area->plot.center().y());
        const QString text = qt(note.text).simplified();
        const QSizeF padding(2 * space::tiny + 2, space::tiny);
        const QSizeF size =
            text.isEmpty() ? QSizeF(1, 1)
                           : painter.boundingRect(QRectF(0, 0, widestNote, 1000), noteFlags, text).size() + padding;
        const QRectF box = taken.emplace_back(boxOfNote(note, size, target, frame, *area, taken));
        if (note.arrow) {
            paintArrow(painter, box, target, theme.text);
        }
        if (!text.isEmpty()) {
            painter.setPen(theme.border);
            painter.setBrush(theme.surface);
            painter.drawRoundedRect(box, 4, 4);
            painter.setPen(theme.text);
            painter.drawText(box, noteFlags | Qt::TextDontClip, text);
        }
    }
}

std::optional<ChartNote> noteAt(const Timeline& timeline, const TimelineFrame& frame, QPointF point) {
    const double time = frame.timeAt(point.x());
    const std::vector<const Band*> bands = timeline.bandsAt(time);
    if (bands.empty()) {
        return std::nullopt;
    }
    // A strip's title belongs to it, and so does whatever lies below the last.
    const auto area =
        std::find_if(frame.strips.begin(), frame.strips.end() - 1, [&](const TimelineFrame::StripArea& each) {
            return point.y() <= each.plot.bottom() + space::tiny;
        });
    const Band* nearest = std::ranges::min(bands, {}, [&](const Band* band) {
        const std::optional<QPointF> onLine = pointNear(*area->traces, *band, time);
        return onLine ? std::abs(area->yOf(onLine->y()) - point.y()) : HUGE_VAL;
    });
    return ChartNote{.cell = nearest->cell,
                     .at = std::chrono::round<std::chrono::milliseconds>(fromSeconds(time - nearest->time.from)),
                     .strip = area->strip,
                     .group = nearest->group,
                     .height = std::clamp((area->plot.bottom() - point.y()) / area->plot.height(), 0.0, 1.0)};
}

} // namespace pragmascope
