#pragma once

// The operations that come with the built-in dataset.

#include "core/protocol/trial_spec.h"

namespace pragmascope {

std::vector<std::string_view> operationNames();

/// `name` is one of `operationNames`. Parameters range over the rows that the dataset has at `scale`.
OperationSpec operationNamed(std::string_view name, double scale);

/// "Chirp, 1M posts".
std::string describeDataset(const DatasetSpec& dataset);

} // namespace pragmascope
