#pragma once

// What crosses the pipe, one JSON object a line. The runner opens with Hello, takes one Job, and answers with events
// until Done or Failed. Closing its input means Stop.

#include "core/protocol/attribution.h"
#include "core/protocol/interference.h"
#include "core/protocol/observations.h"
#include "core/protocol/schema.h"
#include "core/protocol/tally.h"
#include "core/protocol/trial_spec.h"
#include "core/protocol/watch_sample.h"

namespace pragmascope {

/// Raise this on any change to a message. The front end and the runner must have the same protocol version.
constexpr int protocolVersion = 10;

/// An ssh connection can die without closing, so the driver sends a heartbeat this often.
constexpr Duration heartbeatInterval = 2s;

// ---- To the runner

enum class Task {
    Inspect,  ///< Sweep up after killed runners and describe the machine. The other tasks begin with this too.
    Vet,      ///< Prepare every statement of the trial, and refuse a bad one.
    Prepare,  ///< Vet, and put the trial's dataset in the cache.
    Measure,  ///< Run the trial.
    Describe, ///< Send the dataset's schema. It takes a snapshot only of a file that a crash has left.
    Survey,   ///< Put the dataset in the cache, and send its schema again and again as the counts come in.
    Try,      ///< Run each operation once, roll it back, and send the attempt.
    DryRun,   ///< Like Try, but often enough for a broken constraint to show.
    Watch,    ///< Watch `dataset.file` for the trial's duration. This alone does not sweep, and makes no folder.
};

/// Whether a snapshot may hold up the commits of the application that owns the file, where nothing else would work.
enum class Blocking { Refused, Allowed };

struct Job {
    Task task = Task::Inspect;
    std::string workFolder; ///< The folder for scratch copies. If it is empty, the cache folder is used.
    TrialSpec trial;
    /// Identifies the run, whose trials reuse one working copy until Task::Inspect deletes it. No token means no reuse.
    std::string token{};
    /// Going this long without a command counts as Stop. Not set where a lost parent closes the input.
    std::optional<Duration> longestSilence{};
    Blocking blocking = Blocking::Refused;
    bool watchesMachine = true; ///< Without it, no sample has an Interference.
    bool operator==(const Job&) const = default;
};

/// Replaces the workload in live play, and is answered by one Configured. Groups and their operations stay the same.
struct Change {
    Workload workload;
    bool operator==(const Change&) const = default;
};

/// A capture begins at the next tick, and comes with a later sample.
enum class Control { Pause, Resume, Stop, Capture, Heartbeat };

using Command = std::variant<Job, Change, Control>;

// ---- From the runner

struct Hello {
    int protocol = protocolVersion;
    bool operator==(const Hello&) const = default;
};

struct Environment {
    std::string version; ///< The version of Pragmascope.
    std::string sqliteVersion;
    std::string sqliteSourceId;
    std::vector<std::string> compileOptions;
    std::string cpu;
    int cores = 0;
    std::int64_t memoryBytes = 0;
    std::string kernel;
    std::string filesystem; ///< The type of the work folder's file system.
    std::string host{};     ///< The host as given to ssh, or empty for a local runner. The driver fills it in.
    /// The usual time to sync a small write in the work folder. Only Task::Prepare measures it.
    std::optional<Duration> syncTime{};
    bool operator==(const Environment&) const = default;
};

enum class Phase {
    WaitingForDataset,
    Building,
    Copying,
    WarmingUp,
    Measuring,
    Paused,
    Reconfiguring,
    Checking,
    Snapshotting,
    WaitingForAPause,        ///< Waiting for a gap in the owner's commits, so that a snapshot needs no lock.
    SnapshottingAndBlocking, ///< The file's owner cannot commit meanwhile. Only with Blocking::Allowed.
    Counting,
    StartingServer,
    Loading, ///< Loading the dataset's rows into another engine.
    Restoring,
    SettingUp, ///< Running `dataset.setup`.
};

/// Reports that the dataset is in the cache.
struct DatasetReady {
    std::string snapshot; ///< See DatasetSpec::snapshot.
    std::int64_t bytes = 0;
    bool operator==(const DatasetReady&) const = default;
};

struct Progress {
    Phase phase = Phase::Copying;
    double fraction = 0; ///< The share of this phase that is done, from 0 to 1.
    bool operator==(const Progress&) const = default;
};

/// A program or library that took part in a trial, as it describes itself.
struct Software {
    std::string name;
    std::string version;
    std::string details{}; ///< The build, or the settings that the figures depend on.

    bool operator==(const Software&) const = default;
};

struct QueryPlan {
    std::string operation;
    std::vector<std::string> lines; ///< Each line is indented by its depth.

    bool operator==(const QueryPlan&) const = default;
};

/// What ran a trial's SQL, and how.
struct EngineReport {
    std::vector<Software> software{}; ///< The engine comes first.
    std::vector<QueryPlan> plans{};
    /// Settings and parts of the schema that the engine has no counterpart of: "mmap_size", "the trigger audit".
    std::vector<std::string> setAside{};
    /// The number of reads that gave the same rows as in SQLite. A different answer fails the trial.
    std::int64_t answersCompared = 0;
    /// Only SQLite has these two. A statement that has no plan is left out.
    std::vector<StatementPlan> statements{};
    std::vector<SetupCost> setup{}; ///< One for each statement of `dataset.setup`.

    bool operator==(const EngineReport&) const = default;
};

/// The workload is in force, and time starts from zero for the samples that follow.
struct Configured {
    /// For each group, every different answer that its connections gave when their pragmas were read back.
    std::vector<std::vector<PragmaList>> effective;
    /// This is false if the file system could not put the OS cache in the state that the trial asks for.
    bool osCacheHonoured = true;
    EngineReport engine{};
    bool operator==(const Configured&) const = default;
};

struct GroupSample {
    Tally tally;
    Duration oldestInFlight{};          ///< The age of the oldest operation not yet finished, or zero.
    Duration resting{};                 ///< The part of the sample before the group started or after it finished.
    std::vector<Tally> operations{};    ///< The parts of `tally`, in the mix's order. Empty for a lone operation.
    std::vector<WorkerCount> workers{}; ///< Totals for a whole measuring period, sent in its last sample.
    bool operator==(const GroupSample&) const = default;
};

/// The figures of one tick. Samples follow each other without gap or overlap, so a trial's figures are their sum.
struct Sample {
    Duration length{};
    std::vector<GroupSample> groups;
    std::int64_t walBytes = 0;     ///< The WAL's size at the end of the sample.
    std::int64_t walPeakBytes = 0; ///< The WAL's largest size during the sample, if it can shrink.
    // The rest comes from the probe.
    std::optional<WalState> wal{}; ///< The wal-index at the end of the sample.
    std::vector<CheckpointSpan> checkpoints{};
    std::optional<Capture> capture{}; ///< A capture that ended with this sample.
    /// About once a second, and with a measuring period's last sample: what was taken since the last such report.
    std::optional<Interference> interference{};
    Attribution attribution{};
    bool operator==(const Sample&) const = default;
};

/// An automatic warm-up has ended.
struct WarmedUp {
    Duration length{};
    bool steady = true; ///< This is false if a limit ended the warm-up first.
    bool operator==(const WarmedUp&) const = default;
};

/// Live play emptied the WAL to stay within the disk limit.
struct WalTruncated {
    std::int64_t bytes = 0;
    bool operator==(const WalTruncated&) const = default;
};

/// Whether the data grew by exactly what SQLite acknowledged.
struct Check {
    std::string name;  ///< The name of the experiment's check, or "rows".
    std::string table; ///< The table whose rows were counted. Empty for an experiment's own check.
    std::int64_t acknowledged = 0;
    std::int64_t found = 0;

    bool passed() const { return acknowledged == found; }
    bool operator==(const Check&) const = default;
};

enum class Ending { Completed, DiskLimit, Stopped };

/// What SQLite had acknowledged before a crash, and a restore from the replica did not bring back.
struct Loss {
    std::int64_t rows = 0;
    Duration time{};                   ///< The time from the oldest lost commit to the crash.
    std::int64_t acknowledgedRows = 0; ///< All the rows acknowledged, whether lost or not.

    bool operator==(const Loss&) const = default;
};

/// Ends a job that did not fail. The runner sends it once the scratch copy is gone.
struct Done {
    Ending ending = Ending::Completed;
    std::vector<Check> checks;
    bool leftSpare = false; ///< The working copy was kept for the next trial. See Job::token.
    std::optional<Loss> loss{};
    bool operator==(const Done&) const = default;
};

struct Failed {
    ErrorMessage message;
    bool badInput = false;       ///< The job was refused, as opposed to breaking down.
    bool connectionLost = false; ///< The other machine is out of reach, so no later job would fare better.
    bool needsBlocking = false;  ///< The same job would work with Blocking::Allowed.
    /// Throws InputError or std::runtime_error.
    [[noreturn]] void raise() const;
    bool operator==(const Failed&) const = default;
};

using Event = std::variant<Hello, Environment, Progress, Configured, Sample, WalTruncated, Done, Failed, DatasetReady,
                           Schema, Attempt, WarmedUp, WatchSample>;

/// Both return one line, with its newline.
std::string encode(const Command& command);
std::string encode(const Event& event);

/// Both throw std::runtime_error on anything that `encode` would not have written.
Command decodeCommand(std::string_view line);
Event decodeEvent(std::string_view line);

} // namespace pragmascope
