#pragma once

// One file of this folder each.

#include "ui/report/report.h"

namespace pragmascope {

/// One file that loads nothing.
QString htmlOf(const Report& report);
/// As CommonMark with GitHub's tables.
QString markdownOf(const Report& report);
/// A4 pages of text and vectors, with all of the report's text inside their margins. Safe on any thread.
QByteArray pdfOf(const Report& report);

} // namespace pragmascope
