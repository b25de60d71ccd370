#include "ui/report/pdf_columns.h"

#include "ui/report/pdf_text.h"
#include "ui/widgets/controls.h"

#include <algorithm>
#include <cmath>

namespace pragmascope {
namespace {

constexpr double columnGap = 10;

/// The widths that a column could use, from the least to the most.
struct ColumnNeeds {
    std::size_t index = 0;
    double least = 0; ///< Figures and the title's words stay unbroken; only long texts wrap.
    double rows = 0;  ///< No row wraps.
    double all = 0;   ///< The title does not wrap either.
};

ColumnNeeds needsOf(const SummaryTable& table, std::size_t column, const QFont& font, double pageWidth) {
    // The spare pixel keeps rounding from wrapping a text that just fits.
    const auto widthOf = [&](const QString& text) {
        return std::min(std::ceil(unwrappedWidthOf(text, font)) + 1, pageWidth);
    };
    const QString title = tableTextAt(table, 0, column);
    double rows = 0;
    for (const QString& word : title.split(' ')) {
        rows = std::max(rows, widthOf(word));
    }
    for (std::size_t row = 1; row <= table.rows.size(); ++row) {
        rows = std::max(rows, widthOf(tableTextAt(table, row, column)));
    }
    return {column, std::min(rows, pageWidth / (column == 0 ? 5 : 6)), rows, std::max(rows, widthOf(title))};
}

std::vector<PlacedColumn> spread(const std::vector<ColumnNeeds>& needs, double width) {
    std::vector<PlacedColumn> columns;
    double spare = width + columnGap;
    for (const ColumnNeeds& each : needs) {
        columns.push_back({.index = each.index, .width = each.least});
        spare -= each.least + columnGap;
    }
    for (const auto goal : {&ColumnNeeds::rows, &ColumnNeeds::all}) {
        double lacking = 0;
        for (std::size_t at = 0; at < needs.size(); ++at) {
            lacking += needs[at].*goal - columns[at].width;
        }
        const double granted = lacking > spare ? spare / lacking : 1;
        for (std::size_t at = 0; at < needs.size(); ++at) {
            columns[at].width += granted * (needs[at].*goal - columns[at].width);
        }
        spare = std::max(spare - lacking, 0.0);
    }
    double left = 0;
    for (PlacedColumn& column : columns) {
        column.left = left;
        column.width += spare / static_cast<double>(columns.size());
        left += column.width + columnGap;
    }
    return columns;
}

} // namespace

QString tableTextAt(const SummaryTable& table, std::size_t row, std::size_t column) {
    if (row == 0) {
        return column == 0 ? QString() : qt(table.columns.at(column - 1).title);
    }
    return qt(column == 0 ? table.labels.at(row - 1) : table.rows.at(row - 1).at(column - 1));
}

std::vector<std::vector<PlacedColumn>> placeColumns(const SummaryTable& table, const QFont& font, double width) {
    const ColumnNeeds labels = needsOf(table, 0, font, width);
    std::vector<std::vector<PlacedColumn>> parts;
    std::vector<ColumnNeeds> part{labels};
    double used = labels.least;
    for (std::size_t column = 1; column <= table.columns.size(); ++column) {
        const ColumnNeeds needs = needsOf(table, column, font, width);
        if (used + columnGap + needs.least > width) {
            parts.push_back(spread(std::exchange(part, {labels}), width));
            used = labels.least;
        }
        part.push_back(needs);
        used += columnGap + needs.least;
    }
    parts.push_back(spread(part, width));
    return parts;
}

} // namespace pragmascope
