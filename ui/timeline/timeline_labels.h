#pragma once

// What is written and ruled around the strips of a timeline: bands, markers, titles and the cursor.

#include "ui/theme/theme.h"
#include "ui/timeline/band_heading.h"

#include <QRect>

class QPainter;

namespace pragmascope {

/// Where the strips were laid out, in the painter's pixels.
struct TimelineFrame {
    static constexpr int left = 62;
    static constexpr int right = 20;
    static constexpr int headerLine = 13; ///< Of the labels of bands and markers.
    /// Above each plot. In a short chart the title moves right of the ticks, and so needs less.
    static constexpr int stripTitle = 29;
    static constexpr int tightStripTitle = 19;
    static constexpr int footer = 22;

    struct StripArea {
        Strip strip;
        QRect plot;
        double low = 0; ///< The values at its bottom and top.
        double high = 1;

        /// Within the plot.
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

/// Under the lines. `selected` is a cell to tint.
void paintBands(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme,
                std::optional<std::size_t> selected);

/// Each strip's title, and the key to its strokes.
void paintStripTitles(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme);

void paintCursor(QPainter& painter, const Timeline& timeline, const TimelineFrame& frame, const Theme& theme,
                 double time);

/// In the middle of the empty strips.
void paintPlaceholder(QPainter& painter, const TimelineFrame& frame, const Theme& theme, const QString& text);

} // namespace pragmascope
