#pragma once

// How the bands of a timeline are labelled in the room that they have.

#include "ui/timeline/timeline.h"

#include <QStringList>

namespace pragmascope {

/// From this many cells, the table gives their numbers, and other views may use those where a name has no room.
constexpr std::size_t leastNumberedCells = 7;

/// The first of these that fits without cutting a word:
/// - each cell's whole label, on one or two lines;
/// - a row for each varied setting, in which neighbours with the same value share a label;
/// - each cell's whole label on more lines;
/// - the cells' numbers, as in the table.
struct BandHeading {
    enum class Rule { Dashed, Solid };

    struct Label {
        TimeRange time; ///< Within the range on show.
        double row;     ///< Of its first line.
        QStringList lines;
        std::optional<int> series; ///< Empty if its cells differ in colour.
        Rule rule = Rule::Dashed;  ///< At its left edge.
    };

    int rows = 2;
    std::vector<Label> labels{};
    std::map<int, QString> rowTitles{}; ///< For a row of bare values, such as 1, 2, 4.
    bool numbered = false;
};

/// `width` is in pixels. Live play has markers instead, so its heading has no labels.
BandHeading headingOf(const Timeline& timeline, TimeRange range, int width);

/// With its remark: "WAL · 1k/s · cancelled".
QString fullLabelOf(const CellResult& cell);

} // namespace pragmascope
