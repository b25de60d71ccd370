#pragma once

// These rows of the metrics table come from the probe. They have no value where the probe was off.

#include "core/settings/metrics.h"

namespace pragmascope {

/// `allFields` ends with copies of these fields. `fieldOf` returns those copies, which are what a Metric points at.
std::span<const Field> probeFields();
const Field& fieldOf(TimeUse use);
const Field& fieldOf(ProbeCount count);

} // namespace pragmascope
