#pragma once

// The rows of the metrics table that come from the probe. Each is empty where the probe was off.

#include "core/settings/metrics.h"

namespace pragmascope {

/// `allFields` ends with copies of these. The other two give those copies, which are what a Metric points at.
std::span<const Field> probeFields();
const Field& fieldOf(TimeUse use);
const Field& fieldOf(ProbeCount count);

} // namespace pragmascope
