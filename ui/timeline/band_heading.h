#pragma once

// Fits the labels of a timeline's bands into the room that they have.

#include "ui/theme/theme.h"
#include "ui/timeline/timeline.h"

#include <QStringList>

namespace pragmascope {

/// From this many cells on, the table numbers them, and other views may use the numbers where a name has no room.
constexpr std::size_t leastNumberedCells = 7;

/// A heading takes the first of these forms that fits without cutting a word:
/// - each cell's whole label, on one or two lines;
/// - a row for each varied setting, in which neighbours with the same value share a label;
/// - each cell's whole label on more lines;
/// - the cells' numbers, as in the table.
struct BandHeading {
    enum class Rule { Dashed, Solid, None };

    struct Label {
        TimeRange time; ///< The time is clipped to the range on show.
        double row;     ///< The label's first line is in this row.
        QStringList lines;
        std::optional<int> series; ///< The series is empty if the label's cells differ in colour.
        Rule rule = Rule::Dashed;  ///< The rule is drawn at the label's left edge.
    };

    int rows = 2;
    std::vector<Label> labels{};
    std::map<int, QString> rowTitles{}; ///< A row of bare values, such as 1, 2, 4, has a title.
    bool numbered = false;
    TextStyle style = TextStyle::CaptionStrong;
};

/// `width` is in pixels. An overlay's heading labels its columns. Live play has markers, so its heading has no labels.
BandHeading headingOf(const Timeline& timeline, TimeRange range, int width);

/// Returns the cell's label with its remark: "WAL · no writer · cancelled".
QString fullLabelOf(const CellResult& cell);

} // namespace pragmascope
