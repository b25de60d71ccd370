#include "core/experiment_files/presets.h"

#include "core/experiment_files/experiment_reader.h"
#include "core/support/errors.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <algorithm>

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

const Preset* presetComparingLike(const Experiment& experiment) {
    static const std::vector<Experiment> experiments = mapped(allPresets(), &Preset::read);
    const Axis* compared = experiment.comparedAxis();
    if (!compared || compared->key == Key::variant()) {
        return nullptr;
    }
    const auto found = std::ranges::find_if(experiments, [&](const Experiment& each) {
        return each.title != experiment.title && each.comparedAxis() && each.comparedAxis()->key == compared->key;
    });
    return found == experiments.end() ? nullptr : &allPresets()[found - experiments.begin()];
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
