#include "app/application.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/driver/sql_vetting.h"
#include "core/experiment/cell.h"
#include "core/experiment/experiment_writer.h"
#include "core/experiment/presets.h"

#include <QEventLoop>

namespace pragmascope {
namespace {

void vetSql(const Experiment& experiment) {
    const auto application = makeApplication(Graphics::None);
    QEventLoop loop;
    RunnerProcess::Outcome outcome;
    const SqlVetting vetting(experiment, {});
    QObject::connect(&vetting, &SqlVetting::ended, &loop, [&](const RunnerProcess::Outcome& ended) {
        outcome = ended;
        loop.quit();
    });
    loop.exec();
    if (const auto* failure = std::get_if<Failed>(&outcome)) {
        if (failure->badInput) {
            throw InputError(failure->message);
        }
        throw std::runtime_error(failure->message);
    }
}

} // namespace

Experiment ExperimentArguments::load() const {
    Experiment experiment = loadExperiment(source);
    std::string_view flag = "--profile";
    try {
        if (profile) {
            const Profile adopted = loadProfile(*profile);
            if (const std::string dropped = adopted.loadDroppedFrom(experiment.settings); !dropped.empty()) {
                printError("the profile replaces [group_defaults], and with it " + dropped);
            }
            experiment.adopt(adopted);
        }
        flag = overrides.empty() ? flag : "--set";
        for (const std::string& assignment : overrides) {
            applyOverride(experiment, assignment);
        }
        experiment.validate();
    } catch (const InputError& error) {
        throw InputError(std::string(flag) + ": " + error.what());
    }
    return experiment;
}

std::vector<std::string> ExperimentArguments::inputsOf(const Experiment& experiment) const {
    std::vector<std::string> inputs{source, profile.value_or("")};
    for (const Variant& variant : experiment.variants) {
        inputs.push_back(variant.profile ? variant.profile->name : "");
    }
    for (const TrialSpec& trial : trialsToVet(experiment)) {
        inputs.push_back(trial.dataset.script);
        for (const char* suffix : {"", "-wal", "-shm", "-journal"}) {
            inputs.push_back(trial.dataset.file.empty() ? "" : trial.dataset.file + suffix);
        }
    }
    return inputs;
}

ExitCode checkCommand(const ExperimentArguments& arguments) {
    const Experiment experiment = arguments.load();
    const auto ownData = [](const TrialSpec& trial) { return !trial.dataset.builtIn(); };
    if (!experiment.operations.empty() || !experiment.checks.empty() ||
        std::ranges::any_of(trialsToVet(experiment), ownData)) {
        vetSql(experiment);
    }
    printOutput(writeExperiment(experiment));
    return ExitCode::Done;
}

} // namespace pragmascope
