#include "app/application.h"
#include "app/commands.h"
#include "app/run_outputs.h"
#include "app/saved_results.h"

namespace pragmascope {

ExitCode exportCommand(const ExportArguments& arguments) {
    const auto application = makeApplication(graphicsFor(arguments.outputs));
    Result result = loadResult(arguments.source).result;
    arguments.comparison.applyTo(result);
    const Outputs outputs(arguments.outputs, result, {arguments.source});
    return outputs.write(result);
}

} // namespace pragmascope
