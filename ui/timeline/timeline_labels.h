#pragma once

// Paints what is written and ruled around the strips of a timeline: bands, markers, titles and the cursor.

#include "ui/theme/theme.h"
#include "ui/timeline/band_heading.h"

#include <QRect>

class QPainter;

namespace pragmascope {

/// Says where the strips were laid out, in the painter's pixels.
struct TimelineFrame {
    static constexpr int left = 62;
    static constexpr int right = 20;
    static constexpr int headerLine = 13; ///< This is the line height of the labels of bands and markers.
    /// This is the height above each plot. In a short chart the title moves right of the ticks, and so needs less.
    static constexpr int stripTitle = 29;
    static constexpr int tightStripTitle = 19;
    static constexpr int footer = 22;

    struct StripArea {
        Strip strip;
        QRect plot;
        double low = 0; ///< `low` and `high` are the values at the plot's bottom and top.
        double high = 1;

        /// The y is clamped to the plot.
        double yOf(double value) const;
    };

    std::vector<StripArea> strips;
    TimeRange range;
    bool tight = false;
    BandHeading heading{};

    int header() const { return 4 + headerLine * heading.rows; }
    QRect allPlots() const { return strips.front().plot | strips.back().plot; }
    double xOf(double time) const;
    double timeAt(double x) const;
};

/// Paints the bands' labels and rules, which lie under the lines. `selected` is a cell to tint.
void paintBands(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme,
                std::optional<std::size_t> selected);

/// Paints each strip's title, and the key to its strokes.
void paintStripTitles(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme);

void paintCursor(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme,
                 double time);

/// Paints the text in the middle of the first strip, for a chart with no samples.
void paintPlaceholder(QPainter& painter, const TimelineFrame& frame, const Theme& theme, const QString& text);

} // namespace pragmascope
