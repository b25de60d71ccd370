#pragma once

// Paints what only an overlay has: the gaps between its columns, their time axes, and the labels on its lines.

#include "ui/timeline/timeline_frame.h"

namespace pragmascope {

/// Clears the grid between the columns, and paints each column's times. This goes under the lines.
void paintColumns(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme);

/// Returns the height in pixels that a legend needs above the columns. It is zero if the lines' own labels have room
/// for the whole names. `plotWidth` is in pixels.
int legendHeightOf(const Timeline& timeline, TimeRange range, int plotWidth);

/// Labels inside a column would crowd every strip, so they go only in the `first` and in the one that the answer is
/// about.
bool hasLineLabels(const Timeline& timeline, Strip strip, Strip first);

/// Labels the lines with their names and figures, and paints any legend. Returns the boxes that the labels took.
std::vector<QRectF> paintLineLabels(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame,
                                    const Theme& theme);

} // namespace pragmascope
