#pragma once

// Parameter generators as people write them: "uniform(1, 1000)".

#include "core/protocol/operation_spec.h"

#include <span>

namespace pragmascope {

/// For a menu and the reference.
struct GeneratorHelp {
    std::string_view name;
    std::string_view usage;   ///< "uniform(a, b)".
    std::string_view example; ///< Valid as it stands.
    std::string_view help;
};

std::span<const GeneratorHelp> allGenerators();

/// A bare number, NULL or quoted text is that constant. Throws InputError that says what would work.
ParameterSpec parseParameter(std::string name, std::string_view text);

/// The one spelling, which `parseParameter` reads back exactly.
std::string generatorText(const ParameterSpec& parameter);

} // namespace pragmascope
