#pragma once

#include "core/findings/findings.h"
#include "ui/figures/figure.h"

namespace pragmascope {

/// Those that the result has something for, or will. None if the probe is off.
std::vector<CauseView> causeViewsOf(const Result& result);

/// `group` is for those on the time axis, and `cell` for the lanes.
Figure::Chart chartOf(CauseView causeView, std::size_t group, std::optional<std::size_t> cell);

} // namespace pragmascope
