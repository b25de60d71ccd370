#include "core/experiment_files/presets.h"

#include "core/experiment_files/experiment_reader.h"
#include "core/support/errors.h"
#include "core/support/spelling.h"

namespace pragmascope {

Experiment Preset::read() const {
    return readExperiment(toml, std::string(name));
}

std::span<const Preset> allPresets() {
    static const std::vector<Preset> presets{
#include "presets/embedded.inc"
    };
    return presets;
}

Experiment loadExperiment(const std::string& nameOrPath) {
    std::vector<std::string> names;
    for (const Preset& preset : allPresets()) {
        if (names.emplace_back(preset.name) == nameOrPath) {
            return preset.read();
        }
    }
    std::error_code unknown;
    if (nameOrPath.find_first_of("./") == std::string::npos && !std::filesystem::exists(nameOrPath, unknown)) {
        throw InputError("there is no preset or file named " + quote(nameOrPath) + didYouMean(nameOrPath, names));
    }
    return readExperimentFile(nameOrPath);
}

} // namespace pragmascope
