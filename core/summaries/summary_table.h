#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// The table of cells as text, the same for the window and the terminal.
struct SummaryTable {
    struct Column {
        std::string title;
        std::string help;
        bool published = false;
        bool operator==(const Column&) const = default;
    };

    std::vector<Column> columns; ///< Of figures. A row's label comes before them.
    std::vector<std::string> labels;
    std::vector<std::size_t> cells; ///< The cell that each row is about.
    std::vector<std::vector<std::string>> rows;
    std::vector<std::string> sources; ///< Of the published figures shown.
    std::size_t wordColumns = 0;      ///< How many columns, from the first, hold words and are aligned left.
};

/// The window has room for the published value of the headline metric; a terminal for every one that has a column.
enum class PublishedColumns { Headline, All };

SummaryTable summaryTableOf(const Result& result, PublishedColumns published);

/// As its author wrote it, not rounded to our three digits.
std::string formatPublished(Measure measure, double value);

/// The group that tiles, charts and the table lead with: the headline metric's.
std::size_t leadingGroupOf(const Result& result);

} // namespace pragmascope
