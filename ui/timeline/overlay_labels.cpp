#include "ui/timeline/overlay_labels.h"

#include "core/support/lists.h"
#include "ui/timeline/strips.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace pragmascope {
namespace {

constexpr double lineLabelHeight = 14;
constexpr int legendRowHeight = 18;
constexpr int legendStroke = 16;
constexpr int widestLegendName = 320;

QFont lineLabelFont() {
    QFont font = fontOf(TextStyle::Small);
    font.setWeight(QFont::DemiBold);
    return font;
}

// Returns the width in pixels that the narrowest column leaves for a label.
double roomForLabels(const Timeline& timeline, TimeRange range, int plotWidth) {
    const auto lengthOf = [](const OverlayColumn& column) { return column.time.span(); };
    const double seconds =
        timeline.labelRoom() > 0 ? timeline.labelRoom() : lengthOf(std::ranges::min(timeline.columns(), {}, lengthOf));
    return seconds / range.span() * plotWidth - space::small;
}

// The room is judged by a figure of the usual width, so that no live value brings the legend or takes it away.
bool namesFit(const Timeline& timeline, double room, QString Band::* name) {
    const QFontMetricsF metrics(lineLabelFont());
    return std::ranges::all_of(
        timeline.bands(), [&](const Band& band) { return metrics.horizontalAdvance(band.*name + ": 00,000") <= room; });
}

struct LegendEntry {
    int series;
    QString name;
    QRect box; ///< The box is relative to the legend's top left corner.
};

std::vector<LegendEntry> legendOf(const Timeline& timeline, TimeRange range, int plotWidth) {
    std::vector<LegendEntry> entries;
    if (!timeline.overlaid() || namesFit(timeline, roomForLabels(timeline, range, plotWidth), &Band::name)) {
        return entries;
    }
    const QFontMetrics metrics(lineLabelFont());
    QPoint at;
    for (const Band& band : timeline.bands()) {
        if (std::ranges::count(entries, band.series, &LegendEntry::series) > 0) {
            continue;
        }
        const QString name = metrics.elidedText(band.name, Qt::ElideMiddle, widestLegendName);
        const int width = legendStroke + space::tiny + metrics.horizontalAdvance(name);
        if (at.x() > 0 && at.x() + width > plotWidth) {
            at = {0, at.y() + legendRowHeight};
        }
        entries.push_back({band.series, name, {at, QSize(width, legendRowHeight)}});
        at.rx() += width + space::large;
    }
    return entries;
}

struct LineLabel {
    const Band* band;
    QString text;
    double figure;  ///< The labels stand in the order of their figures, also where their lines cross.
    double lineEnd; ///< The line ends at this height, in pixels.
    double top = 0;
};

// Moves the labels apart as little as it takes, and keeps them between `top` and `bottom`.
void spreadApart(std::vector<LineLabel>& labels, double top, double bottom) {
    for (double free = top; LineLabel & label : labels) {
        label.top = std::max(label.top, free);
        free = label.top + lineLabelHeight;
    }
    for (double free = bottom; LineLabel & label : labels | std::views::reverse) {
        label.top = std::min(label.top, free - lineLabelHeight);
        free = label.top;
    }
}

void placeBesideTheEnds(std::vector<LineLabel>& labels) {
    std::vector<double> ends = mapped(labels, &LineLabel::lineEnd);
    std::ranges::sort(ends);
    for (std::size_t index = 0; index < labels.size(); ++index) {
        labels[index].top = ends[index] - lineLabelHeight / 2;
    }
}

class LineLabelPainter {
public:
    LineLabelPainter(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme)
        : painter_(painter), timeline_(timeline), frame_(frame), theme_(theme),
          room_(roomForLabels(timeline, frame.range, frame.allPlots().width())) {}

    void paint(const TimelineFrame::StripArea& area, const OverlayColumn& column) {
        const double right = frame_.xOf(column.time.to);
        if (column.time.to <= frame_.range.from || column.time.to > frame_.range.to + 1e-9) {
            return;
        }
        std::vector<LineLabel> labels;
        for (const Band& band : timeline_.bands()) {
            const bool isInIt = band.time.from == column.time.from;
            if (const auto end = isInIt ? pointNear(*area.traces, band, band.time.to) : std::nullopt) {
                const BandTotal total = totalOf(timeline_, band, area.strip);
                labels.push_back({&band, textOf(band, total.text), total.value, area.yOf(end->y())});
            }
        }
        std::ranges::stable_sort(labels, std::greater(), &LineLabel::figure);
        if (static_cast<double>(labels.size()) * lineLabelHeight > area.plot.height() + lineLabelHeight) {
            return;
        }
        const bool inside = timeline_.labelRoom() == 0;
        inside ? moveOffTheLines(labels, area, column) : placeBesideTheEnds(labels);
        spreadApart(labels, area.plot.top() - (inside ? 0 : lineLabelHeight / 2),
                    area.plot.bottom() + (inside ? -2 : lineLabelHeight / 2));
        for (const LineLabel& label : labels) {
            const double width = metrics_.horizontalAdvance(label.text);
            write(label, {inside ? right - width - 2 : right + space::tiny, label.top, width + 2, lineLabelHeight});
        }
    }

    std::vector<QRectF> takeBoxes() { return std::move(boxes_); }

private:
    QString textOf(const Band& band, const QString& total) const {
        const QString name = namesFit(timeline_, room_, &Band::name) ? band.name : band.shortName;
        // A name that is one word in capitals, as a journal mode is, cannot run into its figure.
        const bool needsAColon =
            name != name.toUpper() || !std::ranges::all_of(name, [](QChar each) { return each.isLetter(); });
        for (const QString& text : {QString(name + (needsAColon ? ": " : " ") + total), total, name}) {
            if (!text.isEmpty() && metrics_.horizontalAdvance(text) <= room_ + space::tiny) {
                return total.isEmpty() ? name : text;
            }
        }
        return {};
    }

    // Returns the pixels from the top to the bottom of what a band draws under its label.
    std::pair<double, double> reachOf(const LineLabel& label, const TimelineFrame::StripArea& area,
                                      const OverlayColumn& column) const {
        const double from =
            frame_.timeAt(frame_.xOf(column.time.to) - metrics_.horizontalAdvance(label.text) - space::small);
        std::pair reach(label.lineEnd, label.lineEnd);
        for (const auto& [key, points] : *area.traces) {
            const bool counts =
                key.series == label.band->series && (key.stroke == Stroke::Line || key.stroke == Stroke::Ring);
            for (const QPointF& point : counts ? std::span(points) : std::span<const QPointF>()) {
                if (point.x() >= from && point.x() <= column.time.to && !std::isnan(point.y())) {
                    reach = {std::min(reach.first, area.yOf(point.y())), std::max(reach.second, area.yOf(point.y()))};
                }
            }
        }
        return reach;
    }

    // The upper label goes above both lines. The lower goes below them if there is room, and else above its own.
    void moveOffTheLines(std::vector<LineLabel>& labels, const TimelineFrame::StripArea& area,
                         const OverlayColumn& column) const {
        constexpr double clearance = 2;
        const auto reaches = mapped(labels, [&](const LineLabel& label) { return reachOf(label, area, column); });
        if (labels.empty()) {
            return;
        }
        labels.front().top = std::min(reaches.front().first, reaches.back().first) - lineLabelHeight - clearance;
        if (labels.size() == 1) {
            return;
        }
        const double below = std::max(reaches.front().second, reaches.back().second) + clearance;
        const double between = reaches.back().first - lineLabelHeight - clearance;
        if (below + lineLabelHeight <= area.plot.bottom()) {
            labels.back().top = below;
        } else if (between >= reaches.front().second) {
            labels.back().top = between;
        } else {
            labels.back().top = labels.front().top;
            labels.front().top -= lineLabelHeight;
        }
    }

    void write(const LineLabel& label, const QRectF& box) {
        if (label.text.isEmpty()) {
            return;
        }
        QColor ground = theme_.surface;
        ground.setAlphaF(0.85F);
        painter_.fillRect(box.adjusted(0, 1, 0, -1), ground);
        painter_.setPen(theme_.series(label.band->series));
        painter_.drawText(box, Qt::AlignCenter | Qt::TextDontClip, label.text);
        boxes_.push_back(box);
    }

    QPainter& painter_;
    const Timeline& timeline_;
    const TimelineFrame& frame_;
    const Theme& theme_;
    double room_;
    QFontMetricsF metrics_{lineLabelFont()};
    std::vector<QRectF> boxes_;
};

void paintTimesOf(QPainter& painter, const OverlayColumn& column, const TimelineFrame& frame) {
    constexpr double pixelsPerTick = 90;
    const TimeRange shown{std::max(column.time.from, frame.range.from), std::min(column.time.to, frame.range.to)};
    const double left = frame.xOf(shown.from);
    const double right = frame.xOf(shown.to);
    if (right <= left) {
        return;
    }
    const int steps = static_cast<int>((right - left) / pixelsPerTick);
    const TimeRange own{shown.from - column.time.from, shown.to - column.time.from};
    std::map<double, QString> ticks = timeScale(own, steps).ticks;
    if (steps < 3 && shown == column.time) {
        ticks = {{0, clockText(0)}, {own.to, clockText(std::round(own.to * 100) / 100)}};
    }
    // The first and last labels stay within the column, so that neighbours never meet.
    double takenUntil = left - 1;
    for (const auto& [time, text] : ticks) {
        const double width = QFontMetricsF(painter.font()).horizontalAdvance(text);
        const double from = std::max(left, std::min(frame.xOf(column.time.from + time) - width / 2, right - width));
        if (from > takenUntil) {
            painter.drawText(QRectF(from, frame.allPlots().bottom() + 5, width, lineLabelHeight), Qt::TextDontClip,
                             text);
            takenUntil = from + width + space::tiny;
        }
    }
}

} // namespace

void paintColumns(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme) {
    const std::vector<OverlayColumn>& columns = timeline.columns();
    painter.setFont(fontOf(TextStyle::Caption));
    painter.setPen(theme.mutedText);
    for (auto column = columns.begin(); column != columns.end(); ++column) {
        const double from = frame.xOf(std::max(column->time.to, frame.range.from));
        const double to =
            frame.xOf(std::min(column + 1 == columns.end() ? HUGE_VAL : (column + 1)->time.from, frame.range.to));
        for (const TimelineFrame::StripArea& area :
             to > from ? std::span(frame.strips) : std::span<const TimelineFrame::StripArea>()) {
            painter.fillRect(QRectF(from + 1, area.plot.top() - 2, to - from, area.plot.height() + 4), theme.surface);
        }
        paintTimesOf(painter, *column, frame);
    }
}

int legendHeightOf(const Timeline& timeline, TimeRange range, int plotWidth) {
    const std::vector<LegendEntry> entries = legendOf(timeline, range, plotWidth);
    return entries.empty() ? 0 : entries.back().box.bottom() + space::tiny;
}

std::vector<QRectF> paintLineLabels(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame,
                                    const Theme& theme) {
    painter.setFont(lineLabelFont());
    for (const LegendEntry& entry : legendOf(timeline, frame.range, frame.allPlots().width())) {
        const QRect box = entry.box.translated(frame.allPlots().left(), 2);
        painter.fillRect(box.left(), box.center().y(), legendStroke, 3, theme.series(entry.series));
        painter.setPen(theme.series(entry.series));
        painter.drawText(box.adjusted(legendStroke + space::tiny, 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip,
                         entry.name);
    }
    LineLabelPainter labels(painter, timeline, frame, theme);
    for (const TimelineFrame::StripArea& area : frame.strips) {
        if (hasLineLabels(timeline, area.strip, frame.strips.front().strip)) {
            for (const OverlayColumn& column : timeline.columns()) {
                labels.paint(area, column);
            }
        }
    }
    return labels.takeBoxes();
}

bool hasLineLabels(const Timeline& timeline, Strip strip, Strip first) {
    return timeline.overlaid() && (timeline.labelRoom() > 0 || strip == first || showsHeadlineMetric(timeline, strip));
}

} // namespace pragmascope
