#include "app/application.h"
#include "app/commands.h"
#include "app/run_outputs.h"
#include "app/saved_results.h"
#include "core/experiment/spelling.h"
#include "core/experiment/value_parsing.h"

namespace pragmascope {

void ComparisonArguments::applyTo(Result& result) const {
    if (!along && !baseline) {
        return;
    }
    try {
        const Axis* compared = result.experiment.comparedAxis();
        if (!along && !compared) {
            throw InputError("nothing is compared in this experiment");
        }
        const Key key = along ? Key::parse(unquoted(*along), result.experiment.groups) : compared->key;
        result.compareAlong(key, baseline ? std::optional(parseValue(key, *baseline)) : std::nullopt);
    } catch (const InputError& error) {
        throw InputError(std::string(along ? "--along: " : "--baseline: ") + error.what());
    }
}

ExitCode exportCommand(const ExportArguments& arguments) {
    const auto application = makeApplication(graphicsFor(arguments.outputs));
    Result result = loadResult(arguments.source).result;
    arguments.comparison.applyTo(result);
    const Outputs outputs(arguments.outputs, result, {arguments.source});
    return outputs.write(result);
}

} // namespace pragmascope
