#pragma once

// Divides passages into pages. Lengths are in pixels. It belongs on the passages' thread.

#include "ui/report/pdf_passages.h"

namespace pragmascope {

/// Some lines of a passage, and where they stand on their page.
struct Placement {
    const Passage* passage = nullptr;
    int firstLine = 0;
    int lines = 0;
    double top = 0;
    double height = 0; ///< A chart's can be less than its passage asked for.
};

/// At least one page. Every line is placed, below the one before it and within `pageHeight`.
std::vector<std::vector<Placement>> paginate(const std::deque<Passage>& passages, double pageHeight);

} // namespace pragmascope
