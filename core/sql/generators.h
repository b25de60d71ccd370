#pragma once

// Reads and writes parameter generators as people type them: "uniform(1, 1000)".

#include "core/protocol/operation_spec.h"

#include <span>

namespace pragmascope {

/// Describes one generator, for the editor's menu and the reference page.
struct GeneratorHelp {
    std::string_view name;
    std::string_view usage;   ///< The call with its arguments named: "uniform(a, b)".
    std::string_view example; ///< A call that `parseParameter` accepts as it stands.
    std::string_view help;
};

std::span<const GeneratorHelp> allGenerators();

/// A bare number, NULL or quoted text is that constant. Throws InputError that says what would work.
ParameterSpec parseParameter(std::string name, std::string_view text);

/// Returns the generator's canonical spelling, which `parseParameter` reads back exactly.
std::string generatorText(const ParameterSpec& parameter);

} // namespace pragmascope
