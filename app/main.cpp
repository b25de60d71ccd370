#include "app/commands.h"
#include "app/terminal.h"
#include "core/experiment/spelling.h"
#include "core/support/errors.h"

#include <CLI/CLI.hpp>

#include <filesystem>

namespace pragmascope {
namespace {

void addExperimentOptions(CLI::App& command, ExperimentArguments& arguments) {
    command.add_option("experiment", arguments.source, "A preset's name or a TOML file")->type_name("")->required();
    command.add_option("--set", arguments.overrides, "Change a setting; several values compare them. Repeat as needed")
        ->type_name("KEY=VALUE[,VALUE...]")
        ->allow_extra_args(false);
    command
        .add_option("--profile", arguments.profile,
                    "Use a framework's pragmas and group defaults: a name from `list`, or a TOML file")
        ->type_name("NAME");
}

void addRunOptions(CLI::App& command, RunArguments& arguments) {
    OutputArguments& outputs = arguments.outputs;
    addExperimentOptions(command, arguments.experiment);
    command.add_option("--workdir", arguments.workFolder, "Put the scratch copies here, on the disk to measure")
        ->type_name("DIR");
    command.add_option("--json", outputs.json, "Write the whole result; - is standard output")->type_name("FILE");
    command.add_option("--csv", outputs.cellsCsv, "Write one row for each cell")->type_name("FILE");
    command.add_option("--samples-csv", outputs.samplesCsv, "Write one row for each sample and group")
        ->type_name("FILE");
    command.add_option("--chart", outputs.chart, "Write the charts as .png, .svg or .pdf")->type_name("FILE");
    command.add_option("--chart-scale", outputs.chartScale, "Multiply a PNG's 1280x720 pixels; 2 by default")
        ->type_name("N");
    command.add_flag("--window", arguments.window, "Show the run in the window, and exit when it ends");
}

// A lone word that is no file was more likely meant as a command.
void refuseMisspeltCommand(const std::string& word) {
    std::error_code unknown;
    if (!word.empty() && word.find_first_of("./-") == std::string::npos && !std::filesystem::exists(word, unknown)) {
        const std::vector<std::string> commands{"list", "check", "run"};
        throw InputError("there is no command or file named " + quote(word) + didYouMean(word, commands));
    }
}

ExitCode dispatch(int argc, char** argv) {
    CLI::App app(
        "Pragmascope shows what SQLite's settings do under concurrent load.\nWith no command it opens the window.",
        "pragmascope");
    app.set_version_flag("--version", "Pragmascope " PRAGMASCOPE_VERSION);
    app.footer("Example: pragmascope run EXPERIMENT --set pragmas.mmap_size=0,256MiB --chart mmap.png");
    app.require_subcommand(0, 1);
    std::string file;
    app.add_option("file", file, "An experiment to open in the window")->type_name("");

    const CLI::App* list = app.add_subcommand("list", "List the presets and profiles");
    ExperimentArguments checkArguments;
    CLI::App* check = app.add_subcommand("check", "Validate an experiment and its SQL, and print it as canonical TOML");
    addExperimentOptions(*check, checkArguments);
    RunArguments runArguments;
    CLI::App* run = app.add_subcommand("run", "Run an experiment and print its result");
    addRunOptions(*run, runArguments);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitCode::Done;
    } catch (const CLI::ParseError& error) {
        refuseMisspeltCommand(file);
        throw InputError(std::string(error.what()) + ". See --help");
    }
    refuseMisspeltCommand(file);
    if (!file.empty() && !app.get_subcommands().empty()) {
        throw InputError(quote(file) + " stands before the command, which comes first. See --help");
    }
    if (list->parsed()) {
        return listCommand();
    }
    if (check->parsed()) {
        return checkCommand(checkArguments);
    }
    return run->parsed() ? runCommand(runArguments) : windowCommand(file);
}

} // namespace
} // namespace pragmascope

int main(int argc, char** argv) {
    using namespace pragmascope;
    try {
        return static_cast<int>(dispatch(argc, argv));
    } catch (const InputError& error) {
        printError(error.what());
        return static_cast<int>(ExitCode::BadInput);
    } catch (const std::exception& error) {
        printError(error.what());
        return static_cast<int>(ExitCode::Failed);
    }
}
