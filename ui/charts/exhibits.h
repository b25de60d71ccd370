#pragma once

#include "core/result/findings.h"
#include "ui/charts/figure.h"

namespace pragmascope {

/// Those that the result has something for, or will. None if the probe is off.
std::vector<Exhibit> exhibitsOf(const Result& result);

/// `group` is for those on the time axis, and `cell` for the lanes.
Figure::Chart chartOf(Exhibit exhibit, std::size_t group, std::optional<std::size_t> cell);

} // namespace pragmascope
