#pragma once

#include "core/experiment/experiment.h"

namespace pragmascope {

/// An experiment file that was compiled into the program.
struct Preset {
    std::string_view name;
    std::string_view toml;

    Experiment read() const;
};

/// Lists the presets in the order of presets/CMakeLists.txt. The first is the headline experiment.
std::span<const Preset> allPresets();

/// Returns the first preset that compares along the same setting as `experiment` and has another title, or null.
const Preset* presetComparingLike(const Experiment& experiment);

/// Loads the preset of that name, or else the file at that path. Throws InputError.
Experiment loadExperiment(const std::string& nameOrPath);

} // namespace pragmascope
