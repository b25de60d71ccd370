#pragma once

#include "core/runner/trial.h"

namespace pragmascope::engines {

/// Measures a trial on any engine, replica and transport. This is the second runner's Measurer.
Done measure(const TrialContext& context);

/// Makes this process fit to run an engine, given the process's arguments. It may restart the runner.
using Preparation = void (*)(std::span<char*> arguments);

/// Returns null unless `argument` is some engine's EngineDescriptor::runnerArgument.
Preparation preparationFor(std::string_view argument);

} // namespace pragmascope::engines
