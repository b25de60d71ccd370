#include "app/application.h"
#include "app/commands.h"
#include "app/run_outputs.h"
#include "app/saved_results.h"
#include "app/terminal.h"
#include "app/terminal_report.h"
#include "core/result_files/redaction.h"
#include "core/result_files/result_json.h"

namespace pragmascope {

ExitCode compareCommand(const CompareArguments& arguments) {
    const auto application = makeApplication(Graphics::None);
    checkDestinations({arguments.json}, {arguments.a, arguments.b});
    const Result a = loadResult(arguments.a).result;
    const Result b = loadResult(arguments.b).result;
    if (!arguments.json.empty()) {
        writeTo(arguments.json, sideBySideJson(redactedSideBySide(a, b)));
    }
    if (arguments.json != standardOutput) {
        printOutput(terminalReport(sideBySide(a, b)));
    }
    return ExitCode::Done;
}

} // namespace pragmascope
