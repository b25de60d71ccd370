#pragma once

#include "ui/theme/theme.h"
#include "ui/timeline/timeline.h"

#include <QPointF>
#include <QStringList>

namespace pragmascope {

/// What a chart of cells shows, in the units of its axes, with no library and no colours in it. A logarithmic axis
/// holds the logarithms. All text is plain.
struct Drawing {
    /// Lines of one colour are told apart by their dashes.
    struct Pen {
        int series = 0;
        int dashes = 0;
    };
    struct Bar {
        double length = 0;
        int series = 0;
    };
    struct Line {
        std::vector<QPointF> points;
        Pen pen;
    };
    struct Dot {
        QPointF at;
        int series = 0;
        bool filled = true;
    };
    struct Whisker {
        QPointF from;
        QPointF to;
    };
    /// One unit wide and high.
    struct Tile {
        QPointF centre;
        std::optional<double> heat; ///< From 0 to 1.
        QString text;
    };
    /// Part of a stacked bar.
    struct Segment {
        double y = 0;
        double from = 0;
        double to = 0;
        Fill fill = Fill::Blue;
        QString name;
        QString figure;
    };
    /// To the right of its point.
    struct Note {
        QPointF at;
        QString text;
    };
    struct LegendEntry {
        QString text;
        Pen pen{};
        std::optional<Fill> fill{}; ///< In place of the pen.
    };

    /// Gives each label a row, from the top. `yOfRow` then says where one lies.
    void setRows(const QStringList& labels);
    double yOfRow(std::size_t row) const { return rows - 1 - static_cast<double>(row); }

    QString title;
    QString key; ///< How to read it.
    Scale x;
    Scale y;
    QString xTitle;
    int rows = 0;                    ///< Zero where y is a quantity.
    std::optional<double> reference; ///< An x that is marked from top to bottom.
    std::vector<Bar> bars;           ///< One a row, if any.
    std::vector<Line> lines;
    std::vector<Dot> dots;
    std::vector<Whisker> whiskers;
    std::vector<Tile> tiles;
    std::vector<Segment> segments;
    std::vector<Note> notes;
    std::vector<LegendEntry> legend;
};

inline void Drawing::setRows(const QStringList& labels) {
    rows = static_cast<int>(labels.size());
    y = {-0.5, std::max(rows, 1) - 0.5};
    for (int row = 0; row < rows; ++row) {
        y.ticks[yOfRow(row)] = labels[row];
    }
}

} // namespace pragmascope
