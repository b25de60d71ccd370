#pragma once

// Experiments of one cell that hold nothing but the dataset and one piece of SQL, so that what SqlVetting refuses in
// them is about that piece. Its lines count from 1, in a file named `excerptFile`. All throw InputError.

#include "core/experiment/experiment.h"

namespace pragmascope {

constexpr auto excerptFile = "line";

Experiment excerptOfDataset(const Experiment& experiment);
Experiment excerptOfOperation(const Experiment& experiment, const std::string& name);
Experiment excerptOfCheck(const Experiment& experiment, const std::string& name);

} // namespace pragmascope
