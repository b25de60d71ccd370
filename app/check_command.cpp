#include "app/application.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/driver/sql_vetting.h"
#include "core/experiment/cell.h"
#include "core/experiment_files/experiment_writer.h"

namespace pragmascope {
namespace {

void vetSql(const Experiment& experiment) {
    const auto application = makeApplication(Graphics::None);
    const RunnerProcess::Outcome outcome = waitForOutcome(SqlVetting(experiment, {}));
    if (const auto* failure = std::get_if<Failed>(&outcome)) {
        failure->raise();
    }
}

} // namespace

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
