#pragma once

#include "core/result/trial_record.h"

namespace pragmascope {

class Fields;

/// Writes or reads what the probe saw at each point, and the capture. The trial already has its points.
void describeObservations(const Fields& fields, TrialRecord& trial);

} // namespace pragmascope
