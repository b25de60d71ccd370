#pragma once

#include "app/commands.h"
#include "core/result/result.h"

namespace pragmascope {

/// Throws InputError for an output that could not be written, before a long run is spent on it.
void checkOutputs(const OutputArguments& outputs, const std::vector<std::string>& inputs);

/// Writes each file asked for, and prints the report unless standard output is one of them. An output that fails is
/// reported and costs none of the others. False if any failed.
bool writeOutputs(const OutputArguments& outputs, const Result& result);

} // namespace pragmascope
