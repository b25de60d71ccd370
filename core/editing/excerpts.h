#pragma once

// An excerpt is an experiment of one cell with only the dataset and one piece of SQL, so that whatever SqlVetting
// refuses is about that piece. The piece's lines count from 1, with no file name. All three throw InputError.

#include "core/experiment/experiment.h"

namespace pragmascope {

Experiment excerptOfDataset(const Experiment& experiment);
Experiment excerptOfOperation(const Experiment& experiment, const std::string& name);
Experiment excerptOfCheck(const Experiment& experiment, const std::string& name);

} // namespace pragmascope
