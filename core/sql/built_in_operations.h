#pragma once

// The built-in datasets as an experiment sees them: their names, and the operations that each brings.

#include "core/protocol/dataset_sizes.h"
#include "core/protocol/trial_spec.h"

namespace pragmascope {

/// Parameters range over the rows that the dataset has at its scale. Empty for a dataset made from the user's SQL.
std::vector<OperationSpec> builtInOperations(const DatasetSpec& dataset);

/// "Chirp, 1M posts".
std::string describeDataset(const DatasetSpec& dataset);

} // namespace pragmascope
