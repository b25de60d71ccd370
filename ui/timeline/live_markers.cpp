#include "ui/timeline/live_markers.h"

#include <QPainter>

#include <algorithm>
#include <array>

namespace pragmascope {
namespace {

struct MarkerLabel {
    QString text;
    QRectF box;
};

/// Gives each marker's label a place beside its own rule. Markers must come from left to right.
class MarkerRows {
public:
    MarkerRows(const QFontMetricsF& metrics, double rightEdge) : metrics_(metrics), rightEdge_(rightEdge) {}

    /// The label of the newest marker hangs to the left until there is room. A label that fits in no row gives way to
    /// the number of its row in the table.
    std::optional<MarkerLabel> place(const Marker& marker, double x) {
        constexpr double leastWidth = 60;
        const QString whole = metrics_.elidedText(marker.label, Qt::ElideRight, std::max(rightEdge_ / 2, leastWidth));
        for (const QString& text : {whole, QString::number(marker.band->cell + 1)}) {
            const double width = metrics_.horizontalAdvance(text) + 2 * space::tiny;
            const double left = x + width > rightEdge_ ? x - width : x + 1;
            if (auto* const row = std::ranges::find_if(takenUntil_, [&](double taken) { return taken <= left; });
                row != takenUntil_.end()) {
                *row = left + width;
                const auto top = TimelineFrame::headerTop + (row - takenUntil_.begin()) * TimelineFrame::headerLine;
                return MarkerLabel{text, {left, static_cast<double>(top), width, TimelineFrame::headerLine}};
            }
        }
        return std::nullopt;
    }

private:
    QFontMetricsF metrics_;
    double rightEdge_;
    std::array<double, markerRows> takenUntil_{};
};

void paintChanges(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme) {
    painter.setFont(fontOf(TextStyle::CaptionStrong));
    MarkerRows rows(QFontMetricsF(painter.font()), frame.allPlots().right() + TimelineFrame::right);
    std::vector<std::pair<MarkerLabel, QColor>> labels;
    for (const Marker& marker : timeline.markers(frame.range)) {
        const double x = frame.xOf(marker.time);
        const QColor color = theme.series(marker.band->series);
        const std::optional<MarkerLabel> label = rows.place(marker, x);
        if (marker.time > frame.range.from) {
            frame.drawRule(painter, x, label ? label->box.top() : frame.header(), QPen(color, 1, Qt::DashLine));
        }
        if (label) {
            labels.emplace_back(*label, color);
        }
    }
    // The labels go last and on a ground of their own, so that no later marker's rule crosses them.
    for (const auto& [label, color] : labels) {
        painter.fillRect(label.box, theme.surface);
        painter.setPen(color);
        painter.drawText(label.box, Qt::AlignCenter | Qt::TextDontClip, label.text);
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
        frame.drawRule(painter, x, frame.header(), QPen(theme.mutedText, 1, Qt::DotLine));
        const double left = x + width > strip.right() ? x - width : x;
        if (left >= takenUntil) {
            painter.setPen(theme.secondaryText);
            painter.drawText(QRectF(left, strip.top(), width, TimelineFrame::headerLine),
                             Qt::AlignCenter | Qt::TextDontClip, label);
            takenUntil = left + width;
        }
    }
}

} // namespace

void paintLiveMarkers(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme) {
    paintChanges(painter, timeline, frame, theme);
    paintTruncations(painter, timeline, frame, theme);
}

} // namespace pragmascope
