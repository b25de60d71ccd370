#include "app/commands.h"
#include "app/terminal.h"
#include "core/snippets/snippets.h"
#include "core/support/errors.h"
#include "core/support/lists.h"
#include "core/support/spelling.h"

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

void addResult(CLI::App& command, const std::string& name, std::string& source) {
    command.add_option(name, source, "An id from `history`, `last`, or a JSON file")->type_name("")->required();
}

void addJsonOption(CLI::App& command, std::string& path) {
    command.add_option("--json", path, "Write it all as JSON; - is standard output")->type_name("FILE");
}

void addComparisonOptions(CLI::App& command, ComparisonArguments& arguments) {
    command.add_option("--along", arguments.along, "Compare cases that differ in this varied key")->type_name("KEY");
    command.add_option("--baseline", arguments.baseline, "Compare them with this value of it")->type_name("VALUE");
}

void addBlockingFlag(CLI::App& command, Blocking& blocking) {
    command.add_flag_callback(
        "--allow-blocking", [&blocking] { blocking = Blocking::Allowed; },
        "Let a snapshot briefly hold up the commits to a busy database that is not in WAL mode");
}

void addRunOptions(CLI::App& command, RunOptions& options) {
    command.add_option("--workdir", options.workFolder, "Put the scratch copies here, on the disk to measure")
        ->type_name("DIR");
    command.add_option("--host", options.host, "Run on another machine, through ssh; paths are then that machine's")
        ->type_name("[USER@]HOST");
    command.add_option("--library", options.libraries, "Name a SQLite library for run.library. Repeat as needed")
        ->type_name("NAME=PATH")
        ->allow_extra_args(false);
    command.add_flag("--no-history", options.noHistory, "Do not save the result");
    addBlockingFlag(command, options.blocking);
}

CLI::Option* addSettlingOptions(CLI::App& command, SettlingArguments& arguments) {
    CLI::Option* settle = command.add_flag("--settle", arguments.settle,
                                           "Add rounds until each difference is shown, or is shown to be under 10%");
    command.add_option("--budget", arguments.budget, "With --settle, add no round that would end later; usually 2m")
        ->type_name("TIME")
        ->needs(settle);
    return settle;
}

void addOutputOptions(CLI::App& command, OutputArguments& outputs) {
    const auto add = [&](const char* flag, auto& value, const char* type, const char* help) {
        return command.add_option(flag, value, help)->type_name(type);
    };
    addJsonOption(command, outputs.json);
    command.add_flag(
        "--json-private", outputs.privateJson,
        "Keep paths, the host, JSON keys and whole error messages in the JSON, which is then not for publishing");
    add("--csv", outputs.cellsCsv, "FILE", "Write one row for each case");
    add("--samples-csv", outputs.samplesCsv, "FILE", "Write one row for each sample and group");
    add("--report", outputs.report, "FILE", "Write a report as .html, .pdf or .md; - is Markdown");
    add("--chart", outputs.chart, "FILE", "Write a chart as .png, .svg or .pdf");
    add("--chart-kind", outputs.chartKind, "KIND",
        "overlay (the default for a comparison), timeline, bars, ratios, rounds, sweep, heat-map, distribution, "
        "published, time, over-time, lanes, wal or cache");
    add("--chart-strips", outputs.chartStrips, "LIST", "The charts to stack over time, among rate, p99, busy and wal");
    add("--chart-series", outputs.chartSeries, "LIST", "Draw only these values of the compared setting");
    add("--chart-note", outputs.chartNotes, "TIME:TEXT",
        "Point at a moment with a note, as in '2s:TEXT'. Repeat as needed")
        ->allow_extra_args(false);
    add("--chart-with", outputs.chartWith, "LIST", "Add any of subtitle, published and footer");
    add("--chart-without", outputs.chartWithout, "LIST", "Leave out any of subtitle, published and footer");
    add("--chart-group", outputs.chartGroup, "NAME", "The group that a chart over time shows");
    add("--chart-cell", outputs.chartCell, "N", "The case, from 1, whose lanes are shown, or that the notes point at");
    add("--chart-size", outputs.chartSize, "SIZE", "slide (default), post or paper");
    add("--chart-scale", outputs.chartScale, "N", "Multiply a PNG's pixels; 2 by default");
    command.add_flag("--chart-dark", outputs.darkChart, "Give the chart a dark background");
    add("--title", outputs.title, "TEXT", "Head the chart and the report with this");
    add("--require", outputs.requirements, "EXPR", "Exit with 3 unless it holds in every case: 'readers.p99_ms < 5'")
        ->allow_extra_args(false);
}

void addSandboxOptions(CLI::App& command, SandboxArguments& arguments) {
    command.add_option("script", arguments.source, "A script, a lesson's .md file, or a lesson's name from `list`")
        ->type_name("")
        ->required();
    addJsonOption(command, arguments.json);
    CLI::Option* picture =
        command.add_option("--picture", arguments.picture, "Draw one step as .png, .svg or .pdf")->type_name("FILE");
    command.add_option("--step", arguments.step, "Which, from 1; by default the last")->type_name("N")->needs(picture);
    command.add_option("--slides", arguments.slides, "Draw every step as a page of a PDF")->type_name("FILE");
}

void addCourseOptions(CLI::App& command, CourseArguments& arguments) {
    CLI::Option* lessons =
        command
            .add_option("lessons", arguments.lessons,
                        "Names or numbers from `list`, .md lessons or scripts, in order; by default all")
            ->type_name("");
    command.add_flag("--class", arguments.classOnly, "Take the lessons of the 45-minute class")->excludes(lessons);
    command.add_option("--html", arguments.html, "Write one web page that needs no network")->type_name("FILE");
    command.add_option("--slides", arguments.slides, "Write PDF slides")->type_name("FILE");
    command
        .add_option("--worksheet", arguments.worksheet,
                    "Write the questions as a PDF, and the answers beside it as NAME-key.pdf")
        ->type_name("FILE");
    command.add_option("--sql", arguments.sql, "Write scripts for the sqlite3 shell")->type_name("FOLDER");
}

void addWatchOptions(CLI::App& command, WatchArguments& arguments) {
    command.add_option("database", arguments.database, "A SQLite file that other programs use")
        ->type_name("")
        ->required();
    CLI::Option* once = command.add_flag("--once", arguments.once, "Say who holds each lock now, and save nothing");
    command.add_option("--for", arguments.length, "Watch for this long; by default until Ctrl-C")
        ->type_name("TIME")
        ->excludes(once);
    addRunOptions(command, arguments.options);
    addOutputOptions(command, arguments.outputs);
    for (const char* ofExperiments : {"--workdir", "--library", "--allow-blocking", "--require", "--chart-series",
                                      "--chart-group", "--chart-cell"}) {
        command.remove_option(command.get_option(ofExperiments));
    }
    command.get_option("--csv")->description("Write one row for each process");
    command.get_option("--samples-csv")->description("Write one row for each sample");
    command.get_option("--chart-kind")->description("timeline (the default), lanes or wal");
}

void addRecordOptions(CLI::App& command, RecordArguments& arguments) {
    command.add_option("-o,--output", arguments.output, "The recording to write, which only you can read")
        ->type_name("FILE")
        ->required();
    command
        .add_option("--limit", arguments.limit,
                    "End the recording, but not the command, at this size; 64MiB by default")
        ->type_name("SIZE");
    command.add_option("command", arguments.command, "The program and its arguments, after --")
        ->type_name("")
        ->required();
    command.positionals_at_end();
    command.footer("Example: pragmascope record --output app.rec -- gunicorn -w 4 shop.wsgi");
}

void addInitOptions(CLI::App& command, InitArguments& arguments) {
    command.add_option("database", arguments.database, "A SQLite file, or a .sql dump")->type_name("")->required();
    command.add_option("--queries", arguments.queries, "Use these: a recording, a framework's log, a trace or SQL")
        ->type_name("FILE");
    command.add_option("--profile", arguments.profile, "Your framework's settings: a name from `list`, or a TOML file")
        ->type_name("NAME");
    command.add_option("--processes", arguments.processes, "Your application's worker processes; as recorded, or 4")
        ->type_name("N");
    command.add_option("--threads", arguments.threads, "The threads of each; as recorded, or 1")->type_name("N");
    command.add_option("--rate", arguments.rate, "Its operations a second; as recorded, or max")->type_name("N");
    command
        .add_option("--problem", arguments.problem,
                    "Reproduce locked-at-once, locked-after-timeout, growing-wal or slow-reads")
        ->type_name("NAME");
    addBlockingFlag(command, arguments.blocking);
}

void addTuneOptions(CLI::App& command, TuneArguments& arguments) {
    addExperimentOptions(command, arguments.experiment);
    command.add_option("--pragmas", arguments.pragmas, "The PRAGMA lines that your application runs today")
        ->type_name("FILE");
    command
        .add_option("--goal", arguments.goal,
                    "What to improve, such as writer.p99_ms; by default the experiment's metric")
        ->type_name("METRIC");
    command.add_option("--require", arguments.requirements, "What must hold beside no failures: 'readers.p99_ms < 5'")
        ->type_name("EXPR")
        ->allow_extra_args(false);
    command
        .add_option("--may-lose", arguments.mayLose,
                    "In a power cut: nothing, last-commit, recent-commits or database; by default no more than today")
        ->type_name("WHAT");
    command.add_option("--budget", arguments.budget, "The most time to take; 2m by default")->type_name("TIME");
    const std::string stacks = listOf(mapped(snippetsOf({}), &Snippet::id), "or");
    command.add_option("--for", arguments.stack, "Print the settings for " + stacks + "; sql by default")
        ->type_name("STACK");
    addJsonOption(command, arguments.json);
    addRunOptions(command, arguments.options);
}

void addCapacityOptions(CLI::App& command, CapacityArguments& arguments) {
    addExperimentOptions(command, arguments.experiment);
    command
        .add_option("--group", arguments.group, "Whose rate to raise; by default the group that the answer is about")
        ->type_name("NAME");
    command.add_option("--require", arguments.requirements, "What must hold: 'app.p99_ms < 100'. Repeat as needed")
        ->type_name("EXPR");
    command.add_option("--budget", arguments.budget, "The most time to take; 2m by default")->type_name("TIME");
    addJsonOption(command, arguments.json);
    command.add_option("--chart", arguments.chart, "Draw latency against load as .png, .svg or .pdf")
        ->type_name("FILE");
    command.add_flag("--chart-dark", arguments.darkChart, "Give the chart a dark background");
    addRunOptions(command, arguments.options);
    command.remove_option(command.get_option("--no-history")); // A search is never saved.
    command.footer("Example: pragmascope capacity shop.toml --group app --require 'app.p99_ms < 100'");
}

/// Declares the subcommands, owns their arguments, and calls the subcommand that was given.
class Subcommands {
public:
    explicit Subcommands(CLI::App& app) : app_(app) {
        add("list", "List the presets, profiles and lessons", listCommand);
        add("check", "Validate an experiment and its SQL, and print it as canonical TOML", checkCommand,
            addExperimentOptions);
        add("run", "Run an experiment and print its result", runCommand, [](CLI::App& command, RunArguments& run) {
            addExperimentOptions(command, run.experiment);
            addComparisonOptions(command, run.comparison);
            addSettlingOptions(command, run.settling);
            addRunOptions(command, run.options);
            addOutputOptions(command, run.outputs);
            command.add_flag("--window", run.window, "Show the run in the window, and exit when it ends");
        });
        add("more", "Add rounds to a result", moreCommand, [](CLI::App& command, MoreArguments& more) {
            addResult(command, "result", more.source);
            command.add_option("--rounds", more.rounds, "How many; by default up to five, and then as many again")
                ->type_name("N");
            addSettlingOptions(command, more.settling)->excludes("--rounds");
            addRunOptions(command, more.options);
            addOutputOptions(command, more.outputs);
        });
        add("cure", "Run the experiment that tests a finding's cure", cureCommand,
            [](CLI::App& command, CureArguments& cure) {
                addResult(command, "result", cure.source);
                command.add_option("finding", cure.finding, "Its id, such as pinned-wal")->type_name("")->required();
                addRunOptions(command, cure.options);
                addOutputOptions(command, cure.outputs);
            });
        add("history", "List the saved results", historyCommand, [](CLI::App& command, HistoryArguments& history) {
            command.add_option("--search", history.search, "Only those with all these words")->type_name("WORDS");
            addJsonOption(command, history.json);
        });
        add("export", "Print a result, or write it to files", exportCommand,
            [](CLI::App& command, ExportArguments& exports) {
                addResult(command, "result", exports.source);
                addComparisonOptions(command, exports.comparison);
                addOutputOptions(command, exports.outputs);
            });
        add("compare", "Set two results side by side", compareCommand, [](CLI::App& command, CompareArguments& sides) {
            addResult(command, "a", sides.a);
            addResult(command, "b", sides.b);
            addJsonOption(command, sides.json);
        });
        add("sandbox", "Step real connections through a script or a lesson, and print what happens", sandboxCommand,
            addSandboxOptions);
        add("course", "Export lessons for students: a web page, slides, a worksheet or shell scripts", courseCommand,
            addCourseOptions);
        add("watch", "Show who holds the locks of a database that other programs use", watchCommand, addWatchOptions);
        add("record", "Run a program, and record its SQL for `init`", recordCommand, addRecordOptions);
        add("init", "Print a starter experiment for your own database", initCommand, addInitOptions);
        add("tune", "Search for settings that are measurably better", tuneCommand, addTuneOptions);
        add("capacity", "Find the highest rate at which your requirements hold", capacityCommand, addCapacityOptions);
        add("cache", "List the cached datasets", cacheCommand, [](CLI::App& command, CacheArguments& cache) {
            command.add_flag("--clear", cache.clear, "Delete them; each is made again when it is next needed");
        });
    }

    const std::vector<std::string>& names() const { return names_; }
    ExitCode call(const std::string& name) const {
        return calls_.at(std::ranges::find(names_, name) - names_.begin())();
    }

private:
    CLI::App& add(const std::string& name, const std::string& help, std::function<ExitCode()> action) {
        names_.push_back(name);
        calls_.push_back(std::move(action));
        return *app_.add_subcommand(name, help);
    }

    template <class Arguments, class AddOptions>
    void add(const std::string& name, const std::string& help, ExitCode (*command)(const Arguments&),
             AddOptions addOptions) {
        const auto arguments = std::make_shared<Arguments>();
        addOptions(add(name, help, [command, arguments] { return command(*arguments); }), *arguments);
    }

    CLI::App& app_;
    std::vector<std::string> names_;
    std::vector<std::function<ExitCode()>> calls_;
};

// A lone word that is no file was more likely meant as a command.
void refuseMisspeltCommand(const std::string& word, const std::vector<std::string>& commands) {
    std::error_code unknown;
    if (!word.empty() && word.find_first_of("./-") == std::string::npos && !std::filesystem::exists(word, unknown)) {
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
    app.add_option("file", file,
                   "An experiment, a result, a database, a .sandbox script or a lesson to open in the window")
        ->type_name("");
    Subcommands subcommands(app);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitCode::Done;
    } catch (const CLI::ParseError& error) {
        refuseMisspeltCommand(file, subcommands.names());
        throw InputError(std::string(error.what()) + ". See --help");
    }
    refuseMisspeltCommand(file, subcommands.names());
    if (!file.empty() && !app.get_subcommands().empty()) {
        throw InputError(quote(file) + " stands before the command, which comes first. See --help");
    }
    return app.get_subcommands().empty() ? windowCommand(file)
                                         : subcommands.call(app.get_subcommands().front()->get_name());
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
