#include "app/commands.h"
#include "app/terminal.h"
#include "core/experiment/plan.h"
#include "core/experiment/presets.h"

#include <algorithm>

namespace pragmascope {

ExitCode listCommand() {
    std::vector<std::vector<std::string>> rows;
    for (const Preset& preset : allPresets()) {
        const Experiment experiment = preset.read();
        rows.push_back({std::string(preset.name), experiment.question, describeSize(experiment)});
    }
    const std::vector<std::string> lines = alignColumns(rows, rows.front().size());
    const bool fit = std::ranges::all_of(lines, [](const std::string& line) { return fitsOnOneLine(line, stdout); });
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::vector<std::string>& row = rows[index];
        printOutput(fit ? lines[index] + '\n' : row[0] + "  " + row[2] + '\n' + wrapped(row[1], 2, stdout));
    }
    return ExitCode::Done;
}

} // namespace pragmascope
