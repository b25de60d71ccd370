#pragma once

// A report, laid out to a page's width but not yet divided into pages. Lengths are in pixels.
// Any thread, but passages stay on the one that made them.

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
    const Report::Chart* chart = nullptr; ///< Points into the report.
    int lines = 1;
    double lineHeight = 0;
    double baseline = 0;   ///< Below the top of a line.
    double padding = 0;    ///< Above and below the lines, on each page that has some.
    double spaceAbove = 0; ///< Left out at the top of a page.
    QColor color{};
    QColor background{};             ///< Invalid is none.
    QColor ruleBelow{};              ///< Invalid is none.
    int mostLinesUncut = 3;          ///< A passage no longer than this moves to the next page whole.
    bool staysWithNext = false;      ///< A page should not end after it.
    const Passage* header = nullptr; ///< Repeated at the top of a page that this row begins or runs on to.

    double heightOf(int someLines) const { return someLines * lineHeight + 2 * padding; }
};

/// No passage is wider than `page`, and no line is taller. A table that is too wide becomes several, each with the
/// rows' labels.
std::deque<Passage> passagesOf(const Report& report, QSizeF page);

} // namespace pragmascope
