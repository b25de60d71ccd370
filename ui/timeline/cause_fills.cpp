// This file has the functions of cause_strips.h that paint.

#include "core/settings/probe_fields.h"
#include "ui/timeline/cause_strips.h"
#include "ui/widgets/controls.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace pragmascope {
namespace {

/// Holds a point's stretch of one strip, in whole pixels so that neighbours meet.
struct PixelColumn {
    const Point& point;
    const Band& band;
    double left;
    double right;
};

class FillPainter {
public:
    FillPainter(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame,
                const TimelineFrame::StripArea& area, const Theme& theme)
        : painter_(painter), timeline_(timeline), frame_(frame), area_(area), theme_(theme) {}

    void paint() {
        for (const Band& band : timeline_.bands()) {
            if (!band.trial) {
                continue;
            }
            const auto& points = band.trial->points;
            auto point =
                std::ranges::lower_bound(points, fromSeconds(frame_.range.from - band.time.from), {}, &Point::end);
            for (; point != points.end() && band.time.from + toSeconds(point->end - point->length) < frame_.range.to;
                 ++point) {
                paintColumn({*point, band, xOf(band, point->end - point->length), xOf(band, point->end)});
            }
        }
    }

private:
    double xOf(const Band& band, Duration time) const {
        const double within = std::clamp(band.time.from + toSeconds(time), band.time.from, band.time.to);
        return std::round(frame_.xOf(std::clamp(within, frame_.range.from, frame_.range.to)));
    }

    QRectF boxOf(const PixelColumn& column, double low, double high) const {
        return {QPointF(column.left, std::round(area_.yOf(high))), QPointF(column.right, std::round(area_.yOf(low)))};
    }

    void paintColumn(const PixelColumn& column) {
        const GroupPoint& group = column.point.groups.at(timeline_.group());
        const bool wide = column.right > column.left;
        if (area_.strip == Strip::TimeShare && group.observed && wide) {
            paintShares(column, group.observed->time);
        } else if (area_.strip == Strip::Heat && wide) {
            paintHeat(column, group.bins);
        } else if (area_.strip == Strip::Checkpoints) {
            paintCheckpoints(column);
        } else if (area_.strip == Strip::Frames && column.point.total(ProbeCount::WalRestarts) > 0) {
            const QPointF tip((column.left + column.right) / 2, area_.plot.top() + 5);
            painter_.setPen(Qt::NoPen);
            painter_.setBrush(theme_.secondaryText);
            painter_.drawPolygon(QPolygonF({tip, tip + QPointF(-3, -5), tip + QPointF(3, -5)}));
        }
    }

    void paintShares(const PixelColumn& column, const TimeSpent& time) {
        double below = 0;
        for (const TimeUse use : TimeSpent::keys()) {
            if (const QRectF box = boxOf(column, below, below + time.shareOf(use)); box.height() > 0) {
                painter_.fillRect(box, theme_.fill(fillOf(use)));
            }
            below += time.shareOf(use);
        }
    }

    // Each column has its own scale, in logarithms, so that a starved sample and a lone outlier both show.
    void paintHeat(const PixelColumn& column, const LatencyBins& bins) {
        const auto most = static_cast<double>(bins.counts.empty() ? 0 : std::ranges::max(bins.counts));
        QColor color = theme_.series(column.band.series);
        int bin = bins.first;
        for (const std::int64_t count : bins.counts) {
            if (count > 0) {
                const double heat = std::log1p(static_cast<double>(count)) / std::log1p(std::max(most, 30.0));
                color.setAlphaF(static_cast<float>(0.16 + 0.84 * heat * heat));
                painter_.fillRect(
                    boxOf(column, toSeconds(LatencyBins::edgeOf(bin)), toSeconds(LatencyBins::edgeOf(bin + 1))), color);
            }
            ++bin;
        }
    }

    void paintCheckpoints(const PixelColumn& column) {
        for (const CheckpointSpan& each : column.point.checkpoints) {
            const double left = xOf(column.band, each.at);
            const PixelColumn span{column.point, column.band, left,
                                   std::max(xOf(column.band, each.at + each.length), left + 1)};
            painter_.fillRect(boxOf(span, area_.low, toSeconds(each.length)),
                              theme_.fill(each.heldBackBy ? Fill::Red : Fill::Purple));
        }
    }

    QPainter& painter_;
    const Timeline& timeline_;
    const TimelineFrame& frame_;
    const TimelineFrame::StripArea& area_;
    const Theme& theme_;
};

} // namespace

void paintFills(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme) {
    for (const TimelineFrame::StripArea& area : frame.strips) {
        if (std::set{Strip::TimeShare, Strip::Heat, Strip::Frames, Strip::Checkpoints}.contains(area.strip)) {
            FillPainter(painter, timeline, frame, area, theme).paint();
        }
    }
}

void paintTimeLegend(QPainter& painter, const QRect& row, const Timeline& timeline, const Theme& theme) {
    constexpr int swatch = 8;
    TimeSpent total;
    for (const Band& band : timeline.bands()) {
        if (band.trial && band.trial->tallies[band.group].probe) {
            total += band.trial->tallies[band.group].probe->time;
        }
    }
    auto uses = TimeSpent::keys();
    std::ranges::stable_sort(uses, std::greater(), [&](TimeUse use) { return total[use]; });
    int left = row.left();
    for (const TimeUse use : uses) {
        const QString text = qt(fieldOf(use).title);
        const int width = swatch + space::tiny + painter.fontMetrics().horizontalAdvance(text);
        if (total[use] <= 0s || left + width > row.right()) {
            break;
        }
        painter.fillRect(left, row.center().y() - swatch / 2 + 1, swatch, swatch, theme.fill(fillOf(use)));
        painter.drawText(QRect(left + swatch + space::tiny, row.top(), width, row.height()), Qt::AlignVCenter, text);
        left += width + space::small;
    }
}

} // namespace pragmascope
