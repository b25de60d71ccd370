#pragma once

// The subcommands. `run`, `more`, `cure` and `watch` are in run_command.cpp, and each of the others has a file of its
// own. All run on the main thread, and throw InputError on bad input.

#include "core/driver/experiment_run.h"

namespace pragmascope {

/// Scripts depend on these numbers, so they must not change.
enum class ExitCode { Done = 0, Failed = 1, BadInput = 2, RequirementNotMet = 3, Interrupted = 130 };

/// Decodes a path from the command line. Throws InputError if it is not UTF-8, since Qt would open another path.
QString pathOf(const std::string& argument);

/// An experiment is given as a preset's name or a path, with the flags that change it.
struct ExperimentArguments {
    std::string source;
    std::optional<std::string> profile;
    std::vector<std::string> overrides;

    Experiment load() const;
    /// Lists the files that the experiment and its profiles were read from.
    std::vector<std::string> inputsOf(const Experiment& experiment) const;
};

/// Says where a result is written. An empty path is not written, and "-" is standard output.
struct OutputArguments {
    std::string json;
    std::string cellsCsv;
    std::string samplesCsv;
    std::string chart;
    std::string report;
    std::string chartKind; ///< By default the chart is over time, laid out as the result's chart choices say.
    std::string chartSize = "slide";
    std::string chartGroup;
    std::string chartStrips; ///< `chartStrips`, `chartSeries`, `chartWith` and `chartWithout` are lists with commas.
    std::string chartSeries;
    std::string chartWith;
    std::string chartWithout;
    std::vector<std::string> chartNotes; ///< Each is "TIME:TEXT".
    std::optional<int> chartCell;        ///< Cells are counted from 1.
    double chartScale = 2;
    bool darkChart = false;
    std::string title;
    std::vector<std::string> requirements;
    bool privateJson = false; ///< The JSON is not redacted.
};

/// Holds --along and --baseline. Without either, the experiment's own comparison is used.
struct ComparisonArguments {
    std::optional<std::string> along;
    std::optional<std::string> baseline;

    void applyTo(Result& result) const;
};

struct RunOptions {
    std::string workFolder;
    std::string host;
    std::vector<std::string> libraries; ///< Each entry is NAME=PATH.
    bool noHistory = false;
    Blocking blocking = Blocking::Refused;

    /// Adds `libraries` to the SQLite libraries in the user's preferences. Throws InputError.
    RunnerOptions forRunners() const;
};

/// Holds --settle and --budget.
struct SettlingArguments {
    bool settle = false;
    std::optional<std::string> budget;

    /// Returns nothing without --settle. Throws InputError.
    std::optional<UntilSettled> asked() const;
};

struct RunArguments {
    ExperimentArguments experiment;
    ComparisonArguments comparison;
    RunOptions options;
    OutputArguments outputs;
    SettlingArguments settling;
    bool window = false;
};

/// Here and below, a result is named by its id in the history, by "last", or by its JSON file.
struct MoreArguments {
    std::string source;
    std::optional<int> rounds;
    SettlingArguments settling;
    RunOptions options;
    OutputArguments outputs;
};

struct CureArguments {
    std::string source;
    std::string finding;
    RunOptions options;
    OutputArguments outputs;
};

struct ExportArguments {
    std::string source;
    ComparisonArguments comparison;
    OutputArguments outputs;
};

struct CompareArguments {
    std::string a;
    std::string b;
    std::string json;
};

struct HistoryArguments {
    std::string search;
    std::string json;
};

struct CacheArguments {
    bool clear = false;
};

struct SandboxArguments {
    std::string source; ///< This is a script's path, or a lesson's path or name.
    std::string json;
    std::string picture;
    std::optional<int> step; ///< The picture shows this step, counted from 1.
    std::string slides;
};

struct CourseArguments {
    std::vector<std::string> lessons; ///< None means the whole course, or with `classOnly` the 45-minute class.
    bool classOnly = false;
    std::string html;
    std::string slides;
    std::string worksheet;
    std::string sql;
};

struct WatchArguments {
    std::string database;
    bool once = false;
    std::optional<std::string> length;
    RunOptions options;
    OutputArguments outputs;
};

struct RecordArguments {
    std::string output;
    std::string limit = "64MiB";
    std::vector<std::string> command;
};

struct InitArguments {
    std::string database;
    std::string queries;
    std::optional<std::string> profile;
    std::string processes; ///< These three are as typed, or empty.
    std::string threads;
    std::string rate;
    std::string problem = "none";
    Blocking blocking = Blocking::Refused;
};

struct TuneArguments {
    ExperimentArguments experiment;
    std::string pragmas; ///< The PRAGMA lines in this file replace the experiment's pragmas.
    std::string goal;
    std::vector<std::string> requirements;
    std::string mayLose;
    std::string budget = "2m";
    std::string stack = "sql";
    std::string json;
    RunOptions options;
};

struct CapacityArguments {
    ExperimentArguments experiment;
    std::string group; ///< By default, the group that the experiment's answer is about.
    std::vector<std::string> requirements;
    std::string budget = "2m";
    std::string json;
    std::string chart;
    bool darkChart = false;
    RunOptions options;
};

ExitCode listCommand();
ExitCode checkCommand(const ExperimentArguments& arguments);
ExitCode runCommand(const RunArguments& arguments);
ExitCode moreCommand(const MoreArguments& arguments);
ExitCode cureCommand(const CureArguments& arguments);
ExitCode historyCommand(const HistoryArguments& arguments);
ExitCode cacheCommand(const CacheArguments& arguments);
ExitCode exportCommand(const ExportArguments& arguments);
ExitCode compareCommand(const CompareArguments& arguments);
ExitCode sandboxCommand(const SandboxArguments& arguments);
ExitCode courseCommand(const CourseArguments& arguments);
ExitCode watchCommand(const WatchArguments& arguments);
/// Returns the recorded command's own exit code.
ExitCode recordCommand(const RecordArguments& arguments);
ExitCode initCommand(const InitArguments& arguments);
ExitCode tuneCommand(const TuneArguments& arguments);
ExitCode capacityCommand(const CapacityArguments& arguments);
/// `file` is an experiment, a result, a database, a sandbox script or a lesson, and may be empty.
ExitCode windowCommand(const std::string& file);

} // namespace pragmascope
