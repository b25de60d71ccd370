#pragma once

#include "core/experiment/experiment.h"

namespace pragmascope {

/// An experiment file that was compiled into the program.
struct Preset {
    std::string_view name;
    std::string_view toml;

    Experiment read() const;
};

/// In the order of presets/CMakeLists.txt. The first is the headline experiment.
std::span<const Preset> allPresets();

/// A preset's name, else a file's path. Throws InputError.
Experiment loadExperiment(const std::string& nameOrPath);

} // namespace pragmascope
