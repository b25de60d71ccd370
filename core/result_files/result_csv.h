#pragma once

// The CSV is RFC 4180, in UTF-8, with a decimal point in any locale. A figure that was not measured is an empty field.

#include "core/result/result.h"

namespace pragmascope {

/// Writes a row for each cell: its label, status and varied settings, every metric, and the headline's verdict.
std::string cellsCsv(const Result& result);

/// Writes a row for each sample and group.
std::string samplesCsv(const Result& result);

} // namespace pragmascope
