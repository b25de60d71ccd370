#pragma once

// RFC 4180, in UTF-8 with a decimal point whatever the locale. A figure that was not measured is an empty field.

#include "core/result/result.h"

namespace pragmascope {

/// One row a cell: its label, status and varied settings, every metric under its name, and the headline's verdict.
std::string cellsCsv(const Result& result);

/// One row for each sample and group.
std::string samplesCsv(const Result& result);

} // namespace pragmascope
