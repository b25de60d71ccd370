#pragma once

// An experiment sees a built-in dataset as a name and a set of named operations.

#include "core/protocol/dataset_sizes.h"
#include "core/protocol/trial_spec.h"

namespace pragmascope {

/// Parameters range over the rows that the dataset has at its scale. A user's own dataset has no such operations.
std::vector<OperationSpec> builtInOperations(const DatasetSpec& dataset);

/// Describes a dataset for a caption: "Chirp, 1M posts".
std::string describeDataset(const DatasetSpec& dataset);

} // namespace pragmascope
