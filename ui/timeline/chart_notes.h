#pragma once

#include "ui/timeline/timeline_frame.h"

namespace pragmascope {

/// Paints the user's notes and arrows. A note is left out if its case, strip, group or time is not on show. A note that
/// has no height of its own keeps clear of the `taken` boxes where it can.
void paintNotes(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme,
                std::vector<QRectF> taken);

/// Returns a note without text for a point of the chart, on the nearest line. Returns nothing outside the bands.
std::optional<ChartNote> noteAt(const Timeline& timeline, const TimelineFrame& frame, QPointF point);

} // namespace pragmascope
