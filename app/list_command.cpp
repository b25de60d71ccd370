#include "app/commands.h"
#include "app/terminal.h"
#include "core/experiment/plan.h"
#include "core/experiment_files/presets.h"
#include "core/experiment_files/profile_reader.h"
#include "core/lessons/course.h"

#include <algorithm>

namespace pragmascope {
namespace {

// Each row is a name, a sentence and a remark. In a narrow terminal the sentence goes below the other two.
void printRows(const std::vector<std::vector<std::string>>& rows) {
    const std::vector<std::string> lines = alignColumns(rows, rows.front().size());
    const bool fit = std::ranges::all_of(lines, [](const std::string& line) { return fitsOnOneLine(line, stdout); });
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::vector<std::string>& row = rows[index];
        printOutput(fit ? lines[index] + '\n' : row[0] + "  " + row[2] + '\n' + wrapped(row[1], 2, stdout));
    }
}

} // namespace

ExitCode listCommand() {
    std::vector<std::vector<std::string>> presets;
    for (const Preset& preset : allPresets()) {
        const Experiment experiment = preset.read();
        presets.push_back({std::string(preset.name), experiment.question, describeSize(experiment)});
    }
    printRows(presets);

    std::vector<std::vector<std::string>> profiles;
    for (const Profile& profile : allProfiles()) {
        profiles.push_back({profile.name, profile.about, profile.title});
    }
    printOutput('\n' + emphasised("Profiles, for --profile", Emphasis::Strong, stdout) + '\n');
    printRows(profiles);

    std::vector<std::vector<std::string>> lessons;
    for (const sandbox::Lesson& lesson : sandbox::course()) {
        lessons.push_back({lesson.name, lesson.title, std::to_string(lesson.length.count()) + " min"});
    }
    printOutput('\n' + emphasised("Lessons, for sandbox", Emphasis::Strong, stdout) + '\n');
    printRows(lessons);
    return ExitCode::Done;
}

} // namespace pragmascope
