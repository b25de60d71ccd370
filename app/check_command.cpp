#include "app/commands.h"
#include "app/terminal.h"
#include "core/experiment/experiment_writer.h"
#include "core/experiment/presets.h"
#include "core/support/errors.h"

namespace pragmascope {

Experiment ExperimentArguments::load() const {
    Experiment experiment = loadExperiment(source);
    try {
        for (const std::string& assignment : overrides) {
            applyOverride(experiment, assignment);
        }
        experiment.validate();
    } catch (const InputError& error) {
        throw InputError(std::string("--set: ") + error.what());
    }
    return experiment;
}

ExitCode checkCommand(const ExperimentArguments& arguments) {
    printOutput(writeExperiment(arguments.load()));
    return ExitCode::Done;
}

} // namespace pragmascope
