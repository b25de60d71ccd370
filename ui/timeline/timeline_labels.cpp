#include "ui/timeline/timeline_labels.h"

#include "ui/timeline/cause_strips.h"
#include "ui/timeline/scales.h"
#include "ui/widgets/controls.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>

namespace pragmascope {
namespace {

constexpr int labelLineHeight = TimelineFrame::headerLine;
constexpr int headerTop = 4;

void drawRule(QPainter& painter, double x, double top, const TimelineFrame& frame, const QPen& pen) {
    painter.setPen(pen);
    painter.drawLine(QLineF(std::round(x), top, std::round(x), frame.allPlots().bottom()));
}

void paintCellLabels(QPainter& painter, const TimelineFrame& frame, const Theme& theme) {
    const auto topOf = [](double row) { return headerTop + row * labelLineHeight; };
    for (const BandHeading::Label& label : frame.heading.labels) {
        const double left = frame.xOf(label.time.from);
        if (label.time.from > frame.range.from) {
            const bool spans = label.rule == BandHeading::Rule::Solid;
            drawRule(painter, left, topOf(std::floor(label.row)), frame,
                     spans ? QPen(label.row < 1 ? theme.disabledText : theme.border, 1)
                           : QPen(theme.border, 1, Qt::DashLine));
        }
        painter.setPen(label.series ? theme.series(*label.series) : theme.secondaryText);
        double row = label.row;
        for (const QString& line : label.lines) {
            painter.drawText(QRectF(left, topOf(row++), frame.xOf(label.time.to) - left, labelLineHeight),
                             Qt::AlignCenter | Qt::TextDontClip, line);
        }
    }
    painter.setFont(fontOf(TextStyle::Caption));
    painter.setPen(theme.mutedText);
    const int room = TimelineFrame::left - 2 * space::tiny;
    for (const auto& [row, title] : frame.heading.rowTitles) {
        painter.drawText(QRectF(space::tiny, topOf(row), room, labelLineHeight),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         painter.fontMetrics().elidedText(title, Qt::ElideRight, room));
    }
}

// Labels alternate between two rows, so that each has the room up to the marker after next.
void paintMarkers(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme) {
    constexpr double closestPixels = 60;
    const std::vector<Marker> markers = timeline.markers(frame.range, frame.timeAt(closestPixels) - frame.timeAt(0));
    // Changes that share a label still happened when they did.
    for (const Band& band : timeline.bands()) {
        if (band.time.from > frame.range.from && band.time.from <= frame.range.to &&
            std::ranges::count(markers, band.time.from, &Marker::time) == 0) {
            drawRule(painter, frame.xOf(band.time.from), frame.header(), frame,
                     QPen(theme.series(timeline.result().cells[band.cell].cell.series), 1, Qt::DashLine));
        }
    }
    const QFontMetrics metrics = painter.fontMetrics();
    const double edge = frame.allPlots().right() + TimelineFrame::right;
    std::array<double, 2> takenUntil{};
    for (std::size_t index = 0; index < markers.size(); ++index) {
        const Marker& marker = markers[index];
        const double x = frame.xOf(marker.time);
        const double top = headerTop + static_cast<double>(index % 2) * labelLineHeight;
        if (index > 0) {
            drawRule(painter, x, top, frame, QPen(theme.series(marker.series), 1, Qt::DashLine));
        }
        const bool lastInRow = index + 2 >= markers.size();
        const double roomRight = (lastInRow ? edge : frame.xOf(markers[index + 2].time)) - x - space::small;
        const double roomLeft = x - takenUntil.at(index % 2) - space::medium;
        // The newest marker is born at the right edge, so its label hangs to the left until there is room.
        const bool hangsLeft =
            lastInRow && roomRight < std::min<double>(roomLeft, metrics.horizontalAdvance(marker.label));
        const QString text =
            metrics.elidedText(marker.label, Qt::ElideRight, static_cast<int>(hangsLeft ? roomLeft : roomRight));
        const double width = metrics.horizontalAdvance(text);
        const double left = hangsLeft ? x - space::tiny - width : x + space::tiny;
        takenUntil.at(index % 2) = left + width;
        painter.setPen(theme.series(marker.series));
        painter.drawText(QRectF(left, top, width, labelLineHeight), Qt::AlignVCenter | Qt::TextDontClip, text);
    }
}

// The labels go in the last strip, which is the WAL's wherever that is shown, so that they never crowd the markers.
void paintTruncations(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme) {
    const QString label = "WAL truncated";
    const QRect strip = frame.strips.back().plot;
    painter.setFont(fontOf(TextStyle::Caption));
    const double width = painter.fontMetrics().horizontalAdvance(label) + space::small;
    double takenUntil = 0;
    for (const double time : timeline.truncations()) {
        if (time < frame.range.from || time > frame.range.to) {
            continue;
        }
        const double x = frame.xOf(time);
        drawRule(painter, x, frame.strips.front().plot.top(), frame, QPen(theme.mutedText, 1, Qt::DotLine));
        const double left = x + width > strip.right() ? x - width : x;
        if (left >= takenUntil) {
            painter.setPen(theme.secondaryText);
            painter.drawText(QRectF(left, strip.top(), width, labelLineHeight), Qt::AlignCenter | Qt::TextDontClip,
                             label);
            takenUntil = left + width;
        }
    }
}

// The spans are hatched as well as named, since a narrow one has no room for its name.
void paintDisturbedSpans(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme) {
    QColor hatching = theme.warning;
    hatching.setAlphaF(0.45F);
    painter.setFont(fontOf(TextStyle::CaptionStrong));
    painter.setPen(theme.secondaryText);
    double takenUntil = 0;
    for (const DisturbedSpan& span : timeline.disturbedSpans()) {
        const double left = frame.xOf(std::max(toSeconds(span.from), frame.range.from));
        const double right = frame.xOf(std::min(toSeconds(span.to), frame.range.to));
        if (right <= left) {
            continue;
        }
        for (const TimelineFrame::StripArea& strip : frame.strips) {
            painter.fillRect(QRectF(left, strip.plot.top(), right - left, strip.plot.height()),
                             QBrush(hatching, Qt::BDiagPattern));
        }
        const QString label = qt(labelOf(span.cause));
        const QRect first = frame.strips.front().plot;
        const double width = painter.fontMetrics().horizontalAdvance(label) + space::small;
        const QRectF box(std::min(left, first.right() - width), first.top(), width, labelLineHeight);
        if (box.left() >= takenUntil) {
            painter.fillRect(box, theme.surface);
            painter.drawText(box, Qt::AlignCenter, label);
            takenUntil = box.right();
        }
    }
}

QString keyOf(Strip strip) {
    if (std::ranges::count(usualStrips, strip) == 0) {
        return causeKeyOf(strip);
    }
    if (strip == Strip::Latency) {
        return "log scale · rings: nothing finished, age of the oldest in flight";
    }
    return strip == Strip::Busy ? "all groups · solid: errors returned · dashed: waits absorbed by the busy handler"
                                : "";
}

QRect titleRowOf(const TimelineFrame::StripArea& area, const TimelineFrame& frame) {
    constexpr int height = 16;
    const int left = frame.tight ? area.plot.left() : space::medium;
    return {left, area.plot.top() - height - (frame.tight ? 0 : 6), area.plot.right() - left, height};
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

double TimelineFrame::StripArea::yOf(double value) const {
    const double within = std::clamp(value, low, high);
    const double share =
        isOfDurations(strip) ? std::log(within / low) / std::log(high / low) : (within - low) / (high - low);
    return plot.top() + (1 - share) * plot.height();
}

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
        paintTruncations(painter, timeline, frame, theme);
    } else {
        paintCellLabels(painter, frame, theme);
    }
}

void paintStripTitles(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme) {
    paintDisturbedSpans(painter, timeline, frame, theme); // Here their labels lie above the lines.
    for (const TimelineFrame::StripArea& area : frame.strips) {
        QRect row = titleRowOf(area, frame);
        const QString title = timeline.titleOf(area.strip);
        painter.setFont(fontOf(frame.tight ? TextStyle::CaptionStrong : TextStyle::Strong));
        painter.setPen(theme.text);
        painter.drawText(row, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip, title);
        row.setLeft(row.left() + painter.fontMetrics().horizontalAdvance(title) + space::large);
        painter.setFont(fontOf(TextStyle::Caption));
        painter.setPen(theme.mutedText);
        if (area.strip == Strip::TimeShare) {
            paintTimeLegend(painter, row, theme);
        }
        painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         painter.fontMetrics().elidedText(keyOf(area.strip), Qt::ElideLeft, row.width()));
    }
}

void paintCursor(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme,
                 double time) {
    const int x = static_cast<int>(std::lround(frame.xOf(time)));
    drawRule(painter, x, frame.header(), frame, QPen(theme.mutedText, 1));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(fontOf(TextStyle::CaptionStrong));
    for (const TimelineFrame::StripArea& area : frame.strips) {
        if (const QString text = timeline.readout(area.strip, time); !text.isEmpty()) {
            drawTag(painter, text, {x, titleRowOf(area, frame).center().y()}, frame, theme);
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
    box.moveCenter(frame.strips.front().plot.center());
    painter.fillRect(box.adjusted(-space::medium, -space::tiny, space::medium, space::tiny), theme.surface);
    painter.setPen(theme.secondaryText);
    painter.drawText(box, Qt::AlignCenter | Qt::TextWordWrap, text);
}

} // namespace pragmascope
