#pragma once

#include "ui/theme/theme.h"
#include "ui/timeline/timeline.h"

#include <QRect>

namespace pragmascope {

/// The cells whose lanes are shown when `wanted` is chosen: that one, or else the last that has any, and with it the
/// cell that it is compared with, where both fit.
std::vector<std::size_t> cellsWithLanes(const Result& result, std::optional<std::size_t> wanted);

/// The number of rows that a picture of those cells has.
int laneCountOf(const Result& result, const std::vector<std::size_t>& cells);

/// One row a connection, for some cells one above the other, laid out in an area. Times are seconds from the start of
/// each capture. The result must stay unchanged while it lives.
class LanesPicture {
public:
    /// Without a `range` it shows everything.
    LanesPicture(const Result& result, const std::vector<std::size_t>& cells, std::optional<TimeRange> range,
                 const QRect& area);

    TimeRange extent() const { return extent_; }
    TimeRange range() const { return range_; }
    double timeAt(double x) const;
    double xOf(double time) const;
    int rowCount() const { return static_cast<int>(rows_.size()); }
    std::optional<int> rowAt(double y) const;
    double middleOf(int row) const { return rows_.at(row).box.center().y(); }
    /// Below this, rows would run into each other.
    int leastHeight() const { return leastHeight_; }

    /// "readers 3 was asleep over a lock for 100 ms: writer held EXCLUSIVE".
    QString describe(int row, double time) const;

    void paint(QPainter& painter, const Theme& theme) const;
    void paintCursor(QPainter& painter, const Theme& theme, int row, double time) const;

private:
    struct Row {
        const CellResult* cell;
        const Lane* lane;
        QRectF box;
    };

    struct Heading {
        const CellResult* cell;
        double top;
    };

    void paintLegend(QPainter& painter, const Theme& theme) const;
    void paintAxis(QPainter& painter, const Theme& theme) const;
    void paintHeading(QPainter& painter, const Theme& theme, const Heading& heading) const;
    void paintRow(QPainter& painter, const Theme& theme, const Row& row) const;

    QRect area_;
    QRectF plot_;
    TimeRange extent_;
    TimeRange range_;
    int leastHeight_ = 0;
    std::vector<Heading> headings_;
    std::vector<Row> rows_;
};

} // namespace pragmascope
