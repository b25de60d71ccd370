#include "core/driver/runner_command.h"

#include "core/experiment/cell.h"
#include "core/protocol/extras.h"
#include "core/protocol/runner_arguments.h"
#include "core/support/errors.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

#include <QFile>
#include <QFileInfo>

#include <fmt/core.h>

#include <set>

namespace pragmascope {
namespace {

QString argument(std::string_view bytes) {
    return QFile::decodeName(std::string(bytes).c_str());
}

std::string placeOfLibrary(const std::string& name, const RunnerOptions& options) {
    const Libraries& libraries = options.libraries;
    if (const auto named = libraries.find(name); named != libraries.end()) {
        // On this machine, a relative path would load whatever lies in the current folder.
        if (options.host.empty() && !named->second.starts_with('/')) {
            throw InputError(fmt::format("the library {0} was named for another machine. Name it for this one with "
                                         "--library {0}=PATH",
                                         name));
        }
        return named->second;
    }
    if (name == currentLibrary) {
        return name;
    }
    std::vector<std::string> known{std::string(systemLibrary), std::string(currentLibrary)};
    std::ranges::transform(libraries, std::back_inserter(known), [](const auto& each) { return each.first; });
    throw InputError(fmt::format("no SQLite library is named {}, only {}. Name it with --library {}=PATH, or in the "
                                 "window under More settings",
                                 quote(name), listOf(known, "and"), name));
}

} // namespace

QString enginesRunnerOf(const RunnerOptions& options) {
    return QFileInfo(options.program).path() + "/pragmascope-engines";
}

std::vector<std::string> missingSoftwareFor(const Experiment& experiment, const RunnerOptions& options) {
    std::set<Extra> needed;
    for (const Cell& cell : options.host.empty() ? cellsOf(experiment) : std::vector<Cell>()) {
        std::ranges::copy(extrasNeededBy(trialOf(experiment, cell.settings)), std::inserter(needed, needed.end()));
    }
    if (options.libraries.contains(std::string(currentLibrary))) {
        needed.erase(Extra::CurrentSqlite);
    }
    std::erase_if(needed, [](Extra extra) { return findExtra(extra).has_value(); });
    return mapped(needed, describeLackOf);
}

RunnerCommand commandFor(const Job& job, const RunnerOptions& options) {
    const TrialSpec& trial = job.trial;
    const bool measures = job.task == Task::Measure;
    RunnerCommand command{options.program};
    if (measures && trial.goesBeyondSqlite()) {
        command.program = enginesRunnerOf(options);
        if (options.host.empty() && !QFile::exists(command.program)) {
            throw InputError(fmt::format("other engines, a replica and HTTP need {}, which is missing. Install "
                                         "libpq-dev, and build with PRAGMASCOPE_ENGINES on",
                                         command.program.toStdString()));
        }
    }
    if (const std::string_view its = descriptorOf(trial.engine).runnerArgument; measures && !its.empty()) {
        command.arguments = {argument(its)};
    } else if ((measures || job.task == Task::Prepare) && trial.library != systemLibrary) {
        command.arguments = {argument(sqliteArgument), argument(placeOfLibrary(trial.library, options))};
    }
    return command;
}

} // namespace pragmascope
