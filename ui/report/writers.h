#pragma once

// Each format has one writer, in its own *_writer.cpp. Any thread may call them.

#include "ui/report/report.h"

namespace pragmascope {

/// The HTML is one file that loads nothing else.
QString htmlOf(const Report& report);
/// The Markdown is CommonMark with GitHub's tables.
QString markdownOf(const Report& report);
/// The PDF has A4 pages of text and vectors, with all of the report's text inside their margins.
QByteArray pdfOf(const Report& report);

} // namespace pragmascope
