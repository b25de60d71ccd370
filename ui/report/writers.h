#pragma once

// One file of this folder each.

#include "ui/report/report.h"

namespace pragmascope {

/// One file that loads nothing.
QString htmlOf(const Report& report);
/// As CommonMark with GitHub's tables.
QString markdownOf(const Report& report);
/// A4 pages of text and vectors.
QByteArray pdfOf(const Report& report);

/// In the HTML that both a browser and QTextDocument know. A chart is left to the caller, and gives nothing.
QString htmlOf(const Report::Block& block);

} // namespace pragmascope
