#include "app/application.h"
#include "app/commands.h"
#include "app/run_outputs.h"
#include "app/saved_results.h"

namespace pragmascope {

ExitCode exportCommand(const ExportArguments& arguments) {
    const auto application = makeApplication(graphicsFor(arguments.outputs));
    auto [result, id] = loadResult(arguments.source);
    arguments.comparison.applyTo(result);
    const Outputs outputs(arguments.outputs, result, {arguments.source});
    return outputs.write(result, id ? textOf(*id) : arguments.source);
}

} // namespace pragmascope
