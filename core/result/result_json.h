#pragma once

#include "core/result/result.h"

namespace pragmascope {

/// The result file, as docs/results.md describes it. Scripts depend on its field names, so they never change.
std::string resultJson(const Result& result);

} // namespace pragmascope
