#pragma once

#include "core/runner/trial.h"

namespace pragmascope::engines {

/// The second runner's Measurer: a trial on any engine, replica and transport.
Done measure(const TrialSite& site);

} // namespace pragmascope::engines
