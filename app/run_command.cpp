#include "app/commands.h"
#include "app/run_outputs.h"
#include "app/saved_results.h"
#include "app/terminal.h"
#include "core/driver/experiment_run.h"
#include "core/driver/watch_run.h"
#include "core/findings/cure.h"
#include "core/findings/leading_findings.h"
#include "core/history/recording.h"
#include "core/result/settling.h"
#include "core/settings/value_parsing.h"
#include "core/support/format.h"
#include "core/support/spelling.h"
#include "ui/run/run_page.h"
#include "ui/window/main_window.h"

namespace pragmascope {
namespace {

std::string hintAtMoreRounds(const Result& result, const std::string& id) {
    if (!canBeSettled(result)) {
        return {};
    }
    const std::string command = "`pragmascope more " + id + " --settle`";
    return result.looks == 0 ? "; " + command + " adds rounds for a verdict"
                             : "; " + command + " adds rounds to " +
                                   formatCount(std::ssize(unsettledComparisonsOf(result)), "unsettled comparison");
}

// Scripts rely on the file's own comparison, so the terminal only points out that --set has asked another question.
void hintAtWhatWasVaried(const std::vector<std::string>& overrides, const Experiment& experiment) {
    const Axis* compared = experiment.comparedAxis();
    std::optional<Key> varied;
    for (const std::string& assignment : overrides) {
        const Key key =
            Key::parse(unquoted(std::string_view(assignment).substr(0, assignment.find('='))), experiment.groups);
        varied = experiment.valuesOf(key).size() > 1 ? key : varied;
    }
    if (compared && varied && *varied != compared->key) {
        printError("the answer will be about " + compared->key.text() + "; add --along " + varied->text() +
                   " to make it about that setting");
    }
}

// Waits for a started run to end, and reports its result. If the history cannot be written, that is only a message.
ExitCode runToCompletion(Run& run, const Recording* recording, const Outputs& outputs) {
    showProgressUntilFinished(run);

    const Result& result = run.result();
    if (result.refused) {
        throw InputError(result.error);
    }
    if (run.reasonUnchanged() && !run.reasonUnchanged()->empty()) {
        throw InputError("no rounds were added: " + *run.reasonUnchanged());
    }
    const ExitCode code = outputs.write(result, recording && recording->id() ? textOf(*recording->id()) : "");
    for (const std::string& problem : result.problems()) {
        printError(problem);
    }
    if (recording && !recording->failure().isEmpty()) {
        printError("the result was not saved: " + recording->failure().toStdString());
    } else if (recording && recording->id()) {
        const std::string id = textOf(*recording->id());
        printError("saved as result " + id + hintAtMoreRounds(result, id));
    }
    if (const auto* rounds = dynamic_cast<const ExperimentRun*>(&run); rounds && rounds->ranOutOfBudget()) {
        printError("the budget ran out before every comparison was settled");
    }
    if (result.status == Status::Cancelled || run.reasonUnchanged()) {
        printError("stopped; the cases that had finished are kept");
        return ExitCode::Interrupted;
    }
    return result.status == Status::Completed ? code : ExitCode::Failed;
}

// `earlier` is the id of the result that the run adds to.
ExitCode runInTheTerminal(Run& run, const RunOptions& options, std::optional<ResultId> earlier, const Result& before,
                          const Outputs& outputs) {
    HistoryService history;
    QObject::connect(&history, &HistoryService::noticed,
                     [](const QString& notice) { printError(notice.toStdString()); });
    const auto recording =
        earlier ? std::make_unique<Recording>(history, *earlier, before) : std::make_unique<Recording>(history);
    if (!options.noHistory) {
        run.setSaver(std::bind_front(&Recording::save, recording.get()));
    }
    run.start();
    return runToCompletion(run, options.noHistory ? nullptr : recording.get(), outputs);
}

Finding::Cure cureNamed(const Result& result, const std::string& id) {
    std::vector<std::string> curable;
    for (const auto& [finding, where, cell] : leadingFindingsOf(result)) {
        const auto* cure = finding.nextStep ? std::get_if<Finding::Cure>(&finding.nextStep->action) : nullptr;
        if (cure && curable.emplace_back(idOf(finding.kind)) == lowercase(id)) {
            return *cure;
        }
    }
    throw InputError("the result has no finding " + quote(id) + " with a fix to try. It has " +
                     (curable.empty() ? "none" : listOf(curable, "and")));
}

} // namespace

ExitCode runCommand(const RunArguments& arguments) {
    Result plan = Result::planned(arguments.experiment.load());
    arguments.comparison.applyTo(plan);
    if (!arguments.comparison.along) {
        hintAtWhatWasVaried(arguments.experiment.overrides, plan.experiment);
    }
    const auto application = makeApplication(arguments.window ? Graphics::Window : graphicsFor(arguments.outputs));
    const Outputs outputs(arguments.outputs, plan, arguments.experiment.inputsOf(plan.experiment));
    const std::optional<UntilSettled> settling = arguments.settling.asked();
    if (!arguments.window) {
        ExperimentRun run(plan.experiment, arguments.options.forRunners(), settling);
        return runInTheTerminal(run, arguments.options, std::nullopt, plan, outputs);
    }
    ThemeManager themes;
    MainWindow window(arguments.options.forRunners(), themes);
    RunPage& page = window.runPage();
    page.setSavesResults(!arguments.options.noHistory);
    page.setExperiment(plan.experiment);
    window.show();
    settling ? page.runCellsUntilSettled(*settling) : page.runCells();
    if (!page.run()) {
        throw InputError("the window could not start the run. Try it without --window");
    }
    return runToCompletion(*page.run(), page.recording(), outputs);
}

ExitCode cureCommand(const CureArguments& arguments) {
    const auto application = makeApplication(graphicsFor(arguments.outputs));
    const Result result = loadResultToRun(arguments.source).result;
    const Result plan = Result::planned(experimentThatTests(result, cureNamed(result, arguments.finding)));
    const Outputs outputs(arguments.outputs, plan, {arguments.source});
    ExperimentRun run(plan.experiment, arguments.options.forRunners());
    return runInTheTerminal(run, arguments.options, std::nullopt, plan, outputs);
}

ExitCode watchCommand(const WatchArguments& arguments) {
    std::optional<Duration> length = arguments.once ? std::optional(sampleInterval) : std::nullopt;
    if (arguments.length) {
        length = std::get<Duration>(withErrorSubject(
            "--for", [&] { return parseValue(Key::of(Section::Run, "duration"), *arguments.length); }));
    }
    const auto application = makeApplication(graphicsFor(arguments.outputs));
    RunOptions options = arguments.options;
    options.noHistory = options.noHistory || arguments.once;
    WatchRun run(pathOf(arguments.database).toStdString(), length, options.forRunners());
    // The flags are checked before the journal mode is known, so the WAL's charts are allowed.
    Result plan = run.result();
    plan.cells.front().watch->state.wal.emplace();
    const std::string& file = arguments.database;
    const Outputs outputs(arguments.outputs, plan, {file, file + "-wal", file + "-shm", file + "-journal"});
    if (!length) {
        printError("watching until Ctrl-C");
    }
    return runInTheTerminal(run, options, std::nullopt, plan, outputs);
}

ExitCode moreCommand(const MoreArguments& arguments) {
    const auto application = makeApplication(graphicsFor(arguments.outputs));
    const auto [result, id] = loadResultToRun(arguments.source);
    result.requireAnExperiment("given more rounds");
    // The result may be written over the file that it came from: that is how rounds are added to a file.
    const Outputs outputs(arguments.outputs, result,
                          {arguments.outputs.json == arguments.source ? "" : arguments.source});
    const std::optional<UntilSettled> settling = arguments.settling.asked();
    ExperimentRun run(result,
                      settling ? RoundsToAdd(*settling) : arguments.rounds.value_or(std::max(1, roundsToAddTo(result))),
                      arguments.options.forRunners());
    return runInTheTerminal(run, arguments.options, id, result, outputs);
}

} // namespace pragmascope
