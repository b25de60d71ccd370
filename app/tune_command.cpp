#include "app/commands.h"
#include "app/named_entry.h"
#include "app/run_outputs.h"
#include "app/saved_results.h"
#include "app/terminal.h"
#include "core/experiment_files/profile_reader.h"
#include "core/history/history.h"
#include "core/sql/pasted_pragmas.h"
#include "core/support/spelling.h"
#include "core/support/text_file.h"
#include "core/tuner/advice.h"
#include "core/tuner/tuner.h"
#include "core/tuner/tuning_run.h"

#include <fmt/core.h>

#include <map>

namespace pragmascope {
namespace {

// An experiment that states a pragma describes its application already.
void adoptProfileOfTheStack(const TuneArguments& arguments, Experiment& experiment) {
    static const std::map<std::string, std::string> profiles{
        {"rails", "rails-7.1"}, {"django", "django"}, {"python", "python"}, {"better-sqlite3", "better-sqlite3"},
        {"go", "go-sqlite3"},   {"sqlx", "sqlx"}};
    const auto profile = profiles.find(lowercase(arguments.stack));
    const bool statesAPragma = std::ranges::any_of(
        experiment.settings, [](const Assignment& each) { return each.key.setting->section == Section::Pragmas; });
    if (profile == profiles.end() || statesAPragma || arguments.experiment.profile || !arguments.pragmas.empty()) {
        return;
    }
    const Settings stated = experiment.settings;
    experiment.adopt(loadProfile(profile->second));
    experiment.settings.setAll(stated);
    experiment.validate();
    printError("the experiment states no pragma, so today's settings are taken from the profile " + profile->second);
}

TuningRequest requestOf(const TuneArguments& arguments, const Experiment& experiment) {
    TuningRequest request{currentSettingsOf(experiment), experiment.headlineMetric()};
    if (cellsOf(experiment).size() > 1) {
        printError("the current settings are taken from the case " + firstActiveCellOf(experiment).label);
    }
    adoptProfileOfTheStack(arguments, request.experiment);
    if (!arguments.pragmas.empty()) {
        const PastedPragmas pasted = withErrorSubject(arguments.pragmas, [&] {
            return readPastedPragmas(readAtMost(arguments.pragmas, limits::experimentBytes));
        });
        pasted.applyTo(request.experiment.settings);
        request.experiment.validate();
        if (!pasted.ignored.empty()) {
            printError("these pragmas play no part: " + listOf(pasted.ignored, "and"));
        }
    }
    if (!arguments.goal.empty()) {
        request.goal = withErrorSubject("--goal", [&] {
            Metric goal = Metric::parse(unquoted(arguments.goal), experiment.groups);
            goal.operation = goal.operation.empty() ? "" : experiment.operationNamed(goal.operation, goal.text());
            return goal;
        });
    }
    for (const std::string& text : arguments.requirements) {
        request.requirements.push_back(withErrorSubject("--require", [&] { return Requirement(text, experiment); }));
    }
    if (!arguments.mayLose.empty()) {
        request.mayLose =
            withErrorSubject("--may-lose", [&] { return entryNamed(lossNames, arguments.mayLose).durability; });
    }
    request.budget = withErrorSubject("--budget", [&] { return budgetIn(arguments.budget); });
    request.mayPoll = withErrorSubject("--for", [&] { return entryNamed(snippetsOf({}), arguments.stack).canPoll; });
    requireTunable(request);
    return request;
}

void printEffects(std::string_view heading, const std::vector<MeasuredTweak>& effects, const std::string& goalName) {
    if (!effects.empty()) {
        printOutput('\n' + emphasised(heading, Emphasis::Strong, stdout) + '\n');
    }
    for (const MeasuredTweak& effect : effects) {
        printOutput(
            wrapped(printable(fmt::format("{}: {}", effect.change.title, describe(effect, goalName))), 2, stdout) +
            emphasised(wrapped(fmt::format("{}. {}", scopeOf(effect.change), effect.change.cost), 4, stdout),
                       Emphasis::Faint, stdout));
    }
}

void printAdvice(const Tuning& tuning, const std::string& stack) {
    printOutput(emphasised(wrapped(printable(answerOf(tuning)), 0, stdout), Emphasis::Strong, stdout));
    for (const std::string& remark : remarksOn(tuning)) {
        printOutput(wrapped(printable(remark), 0, stdout));
    }
    for (const Finding& warning : tuning.warnings) {
        printOutput('\n' +
                    emphasised(wrapped(printable("Warning: " + warning.title), 0, stdout), Emphasis::Strong, stdout) +
                    wrapped(printable(warning.evidence), 2, stdout));
    }
    printEffects("Changes", tuning.changes, tuning.goalName);
    printEffects("Apart: changes that take work in the application", tuning.applicationChanges, tuning.goalName);
    std::vector<std::vector<std::string>> rows{{tuning.goal.text(), "trials"}};
    for (const CandidateRow& row : tuning.tried) {
        rows.push_back({formatMeasure(tuning.goal.measure(), row.value), std::to_string(row.trials)});
    }
    printOutput('\n' + emphasised("Tried", Emphasis::Strong, stdout) + '\n');
    const std::vector<std::string> lines = alignColumns(rows, 0);
    printOutput("  " + printable(lines.front()) + '\n');
    for (std::size_t line = 1; const CandidateRow& row : tuning.tried) {
        const std::string fault = row.fault.empty() ? "" : " (" + row.fault + ")";
        printOutput(printable(fmt::format("  {}  {}{}", lines[line++], row.title, fault)) + '\n');
    }
    if (!hasSomethingToPaste(tuning)) {
        return;
    }
    const AdvisedSettings advised = advisedSettingsOf(tuning);
    const Snippet snippet = entryNamed(snippetsOf(advised), stack);
    // The snippet for SQL has the migration in it.
    if (const std::vector<Snippet> migrations = migrationsOf(advised); !migrations.empty() && snippet.id != "sql") {
        const auto own = std::ranges::find(migrations, snippet.id, &Snippet::id);
        const Snippet& migration = own == migrations.end() ? migrations.front() : *own;
        printOutput('\n' + emphasised("Migration: " + migration.title, Emphasis::Strong, stdout) + '\n' +
                    migration.text);
    }
    if (advisesSettings(tuning) || snippet.id == "sql") {
        printOutput('\n' + emphasised("To paste: " + snippet.title, Emphasis::Strong, stdout) + '\n' + snippet.text);
    }
}

void save(const Result& confirmation) {
    History history;
    try {
        printError("the confirmation is saved as result " + textOf(history.import(confirmation)));
    } catch (const std::runtime_error& error) {
        printError(std::string("the confirmation was not saved: ") + error.what());
    }
    printNotices(history);
}

} // namespace

ExitCode tuneCommand(const TuneArguments& arguments) {
    const Experiment experiment = arguments.experiment.load();
    const TuningRequest request = requestOf(arguments, experiment);
    const auto application = makeApplication(Graphics::None);
    std::vector<std::string> inputs = arguments.experiment.inputsOf(experiment);
    inputs.push_back(arguments.pragmas);
    checkDestinations({arguments.json}, withDataFiles(inputs, experiment));
    printError(describeNeeds(request, std::nullopt));

    const RunnerOptions options = arguments.options.forRunners();
    TuningRun run(request, options);
    showProgressUntilFinished(run);

    const Tuning& tuning = run.tuning();
    if (tuning.refused) {
        throw InputError(tuning.error);
    }
    if (tuning.confirmation && !arguments.options.noHistory) {
        save(*tuning.confirmation);
    }
    // The advice is printed first, so that it is not lost if the file cannot be written.
    if (arguments.json != standardOutput && tuning.status != Status::Failed) {
        printAdvice(tuning, arguments.stack);
    }
    if (!arguments.json.empty()) {
        Redactor redactor;
        Result plan = Result::planned(request.experiment);
        plan.environment.host = options.host;
        redactor.redact(plan);
        writeTo(arguments.json, tuningJson(tuning, redactor));
    }
    if (tuning.status == Status::Failed) {
        throw std::runtime_error(tuning.error);
    }

    if (tuning.status == Status::Cancelled) {
        return ExitCode::Interrupted;
    }
    return tuning.faultsAfter.empty() ? ExitCode::Done : ExitCode::RequirementNotMet;
}

} // namespace pragmascope
