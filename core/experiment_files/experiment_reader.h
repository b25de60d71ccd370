#pragma once

#include "core/experiment/experiment.h"

#include <filesystem>

namespace pragmascope {

/// Reads and validates an experiment. Throws InputError that begins with `origin` and, where there is one, the line.
/// Relative paths start from `folder`.
Experiment readExperiment(std::string_view bytes, const std::string& origin, const std::filesystem::path& folder = {});

/// Reads and validates an experiment file. An experiment without a title is named after its file.
Experiment readExperimentFile(const std::filesystem::path& path);

} // namespace pragmascope
