#pragma once

// Pagination divides passages into pages, on the thread that made the passages. Lengths are in pixels.

#include "ui/report/pdf_passages.h"

namespace pragmascope {

/// Some lines of a passage, and where they stand on their page.
struct Placement {
    const Passage* passage = nullptr;
    int firstLine = 0;
    int lines = 0;
    double top = 0;
    double height = 0; ///< A chart may get less height than its passage asked for.
};

/// Returns at least one page. Every line is placed, below the line before it and within `pageHeight`.
std::vector<std::vector<Placement>> paginate(const std::deque<Passage>& passages, double pageHeight);

} // namespace pragmascope
