#pragma once

// Paints what is written and ruled around the strips of a timeline: headings, titles and the cursor.

#include "ui/timeline/timeline_frame.h"

namespace pragmascope {

/// Paints the headings and rules, which lie under the lines. `selected` is a cell to tint, unless it is overlaid.
void paintBands(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme,
                std::optional<std::size_t> selected);

/// Paints each strip's title and the key to its strokes, and the folded strips.
void paintStripTitles(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme);

void paintCursor(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme,
                 double time);

/// Paints the text in the middle of the first strip, for a chart with no samples.
void paintPlaceholder(QPainter& painter, const TimelineFrame& frame, const Theme& theme, const QString& text);

} // namespace pragmascope
