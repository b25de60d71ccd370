#pragma once

// Experiments of one cell that hold nothing but the dataset and one piece of SQL, so that what SqlVetting refuses in
// them is about that piece. Its lines count from 1, in a place that has no file. All throw InputError.

#include "core/experiment/experiment.h"

namespace pragmascope {

Experiment excerptOfDataset(const Experiment& experiment);
Experiment excerptOfOperation(const Experiment& experiment, const std::string& name);
Experiment excerptOfCheck(const Experiment& experiment, const std::string& name);

} // namespace pragmascope
