#pragma once

// These functions share a page's width among a table's columns. Lengths are in pixels. Any thread may call them.

#include "core/summaries/summary_table.h"

#include <QFont>

namespace pragmascope {

/// Row 0 is the header, and column 0 holds the labels.
QString tableTextAt(const SummaryTable& table, std::size_t row, std::size_t column);

struct PlacedColumn {
    std::size_t index = 0; ///< Columns are numbered as in `tableTextAt`.
    double left = 0;
    double width = 0;
};

/// Splits the table into parts that fit `width`. Each part begins with the labels and fills the width.
std::vector<std::vector<PlacedColumn>> placeColumns(const SummaryTable& table, const QFont& font, double width);

} // namespace pragmascope
