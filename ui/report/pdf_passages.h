#pragma once

// Passages are a report that is laid out to a page's width but not yet divided into pages. Lengths are in pixels. Any
// thread may make passages, but they must stay on that thread.

#include "ui/report/pdf_text.h"
#include "ui/report/report.h"

#include <QColor>

#include <deque>

namespace pragmascope {

/// A paragraph, a piece of code, a table's row or a chart. It has the page's width to itself, and can be cut between
/// any two of its lines. A chart is one line.
struct Passage {
    struct Column {
        WrappedText text;
        double left = 0;
        int firstLine = 0;
    };

    std::vector<Column> columns{};
    const Report::Chart* chart = nullptr; ///< The chart belongs to the report.
    int lines = 1;
    double lineHeight = 0;
    double baseline = 0;   ///< The baseline is this far below the top of a line.
    double padding = 0;    ///< Padding goes above and below the lines, on each page that has some.
    double spaceAbove = 0; ///< This space is left out at the top of a page.
    QColor color{};
    QColor background{};             ///< An invalid colour means no background.
    QColor ruleBelow{};              ///< An invalid colour means no rule.
    int mostLinesUncut = 3;          ///< A passage no longer than this moves to the next page whole.
    bool staysWithNext = false;      ///< A page should not end after this passage.
    const Passage* header = nullptr; ///< The header is repeated on each new page that this row reaches.

    double heightOf(int someLines) const { return someLines * lineHeight + 2 * padding; }
};

/// No passage is wider than `page`, and no line is taller. A table that is too wide becomes several, each with the
/// rows' labels.
std::deque<Passage> passagesOf(const Report& report, QSizeF page);

} // namespace pragmascope
