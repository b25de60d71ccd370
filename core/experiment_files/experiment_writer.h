#pragma once

#include "core/experiment/experiment.h"

namespace pragmascope {

/// Writes canonical TOML: one spelling for each value, in the experiment's own order. It reads back to the same cells.
std::string writeExperiment(const Experiment& experiment);

} // namespace pragmascope
