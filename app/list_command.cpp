#include "app/commands.h"
#include "app/terminal.h"
#include "core/experiment/plan.h"
#include "core/experiment/presets.h"

namespace pragmascope {

ExitCode listCommand() {
    std::vector<std::vector<std::string>> rows;
    for (const Preset& preset : allPresets()) {
        const Experiment experiment = preset.read();
        rows.push_back({std::string(preset.name), experiment.question, describeSize(experiment)});
    }
    for (const std::string& line : alignColumns(rows, rows.front().size())) {
        printOutput(line + '\n');
    }
    return ExitCode::Done;
}

} // namespace pragmascope
