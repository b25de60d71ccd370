#include "app/application.h"
#include "app/commands.h"
#include "app/interruption.h"
#include "app/run_outputs.h"
#include "app/terminal.h"
#include "core/driver/experiment_run.h"
#include "core/support/errors.h"
#include "ui/run/run_page.h"
#include "ui/window/main_window.h"

#include <QEventLoop>
#include <QFile>

namespace pragmascope {
namespace {

void waitForTheEnd(Run& run) {
    ProgressLine progress;
    QEventLoop loop;
    const Interruption interruption([&run] { run.stop(); });
    QObject::connect(&run, &Run::advanced, &loop, [&] { progress.show(run.progress()); });
    QObject::connect(&run, &Run::finished, &loop, &QEventLoop::quit);
    loop.exec();
    progress.clear();
}

// Follows a run that has been started to its end, and reports it.
ExitCode seeThrough(Run& run, const OutputArguments& outputs) {
    waitForTheEnd(run);

    const Result& result = run.result();
    if (result.refused) {
        throw InputError(result.error);
    }
    const bool written = writeOutputs(outputs, result);
    for (const std::string& problem : result.problems()) {
        printError(problem);
    }
    if (result.status == Status::Cancelled) {
        printError("stopped; the cells that had finished are kept");
        return ExitCode::Interrupted;
    }
    return result.status == Status::Completed && written ? ExitCode::Done : ExitCode::Failed;
}

Graphics graphicsFor(const RunArguments& arguments) {
    if (arguments.window) {
        return Graphics::Window;
    }
    return arguments.outputs.chart.empty() ? Graphics::None : Graphics::Offscreen;
}

} // namespace

ExitCode runCommand(const RunArguments& arguments) {
    const Experiment experiment = arguments.experiment.load();
    const auto application = makeApplication(graphicsFor(arguments));
    checkOutputs(arguments.outputs, arguments.experiment.inputsOf(experiment));
    const RunnerOptions options{.workFolder = QFile::decodeName(arguments.workFolder.c_str())};
    if (!arguments.window) {
        ExperimentRun run(experiment, options);
        run.start();
        return seeThrough(run, arguments.outputs);
    }
    ThemeManager themes;
    MainWindow window(options, themes);
    window.runPage().setExperiment(experiment);
    window.show();
    window.runPage().runCells();
    return seeThrough(*window.runPage().run(), arguments.outputs);
}

} // namespace pragmascope
