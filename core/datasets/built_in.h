#pragma once

#include "core/datasets/builder.h"

namespace pragmascope {

/// Fills an empty database with the dataset that `spec` names. The rows depend on the scale and the seed alone.
/// Throws InputError for an unknown name.
void generateBuiltIn(sqlite::Connection& connection, const DatasetSpec& spec, const JobMonitor& monitor);

} // namespace pragmascope
