#include "ui/timeline/timeline_frame.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace pragmascope {

double TimelineFrame::StripArea::yOf(double value) const {
    const double within = std::clamp(value, low, high);
    const double share =
        isOfDurations(strip) ? std::log(within / low) / std::log(high / low) : (within - low) / (high - low);
    return plot.top() + (1 - share) * plot.height();
}

QRect TimelineFrame::titleRowOf(const StripArea& area) const {
    constexpr int height = 16;
    const int from = tight ? area.plot.left() : space::medium;
    return {from, area.plot.top() - height - (tight ? 2 : 10), area.plot.right() - from, height};
}

double TimelineFrame::xOf(double time) const {
    return allPlots().left() + (time - range.from) / range.span() * allPlots().width();
}

double TimelineFrame::timeAt(double x) const {
    return range.from + (x - allPlots().left()) / allPlots().width() * range.span();
}

void TimelineFrame::drawRule(QPainter& painter, double x, double top, const QPen& pen) const {
    painter.setPen(pen);
    x = std::round(x);
    if (top < header()) {
        painter.drawLine(QLineF(x, top, x, header()));
    }
    for (const StripArea& area : strips) {
        painter.drawLine(QLineF(x, area.plot.top(), x, area.plot.bottom()));
    }
}

} // namespace pragmascope
