#pragma once

#include "ui/theme/theme.h"
#include "ui/timeline/band_heading.h"
#include "ui/timeline/traces.h"

#include <QRect>

class QPainter;

namespace pragmascope {

/// Says where the strips were laid out, in the painter's pixels. It lasts until the plot is next given a scene.
struct TimelineFrame {
    static constexpr int left = 62;
    static constexpr int right = 16;
    static constexpr int headerTop = 4;
    static constexpr int headerLine = 14; ///< This is the line height of the labels of bands, columns and markers.
    /// This is the height above each plot. In a short chart the title moves right of the ticks, and so needs less.
    static constexpr int stripTitle = 34;
    static constexpr int tightStripTitle = 22;
    static constexpr int ticks = 22; ///< The time axis takes this height below the last plot.
    static constexpr int foldedStrip = 18;

    struct StripArea {
        Strip strip;
        QRect plot;
        const Traces* traces;
        double low = 0; ///< `low` and `high` are the values at the plot's bottom and top.
        double high = 1;

        /// The y is clamped to the plot.
        double yOf(double value) const;
    };

    /// A strip that was zero throughout is one line of text below the others.
    struct FoldedStrip {
        Strip strip;
        QString text;
    };

    std::vector<StripArea> strips;
    std::vector<FoldedStrip> folded;
    TimeRange range;
    bool tight = false;
    BandHeading heading{};
    int legend = 0; ///< The height of an overlay's legend, which stands above the heading.

    int header() const { return legend + headerTop + headerLine * heading.rows; }
    QRect allPlots() const { return strips.front().plot | strips.back().plot; }
    QRect titleRowOf(const StripArea& area) const;
    double xOf(double time) const;
    double timeAt(double x) const;

    /// Draws an upright line down from `top`. It breaks off between the plots, so that it crosses no title.
    void drawRule(QPainter& painter, double x, double top, const QPen& pen) const;
};

} // namespace pragmascope
