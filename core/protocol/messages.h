#pragma once

// What crosses the pipe, one JSON object a line. The runner opens with Hello, takes one Job, and answers with events
// until Done or Failed. Closing its input means Stop.

#include "core/protocol/observations.h"
#include "core/protocol/schema.h"
#include "core/protocol/tally.h"
#include "core/protocol/trial_spec.h"

namespace pragmascope {

/// Raise on any change to a message. Both programs must come from the same protocol version.
constexpr int protocolVersion = 6;

/// A link to another machine can die without closing, so the driver shows that it is alive.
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
    DryRun,   ///< The same, often enough for a broken constraint to show.
};

/// Whether a snapshot may hold up the commits of the application that owns the file, where nothing else would work.
enum class Blocking { Refused, Allowed };

struct Job {
    Task task = Task::Inspect;
    std::string workFolder; ///< Where scratch copies go. Empty is beside the cached datasets.
    TrialSpec trial;
    /// Names the run, whose trials hand copies on to each other. Task::Inspect deletes those. Empty keeps none.
    std::string token{};
    /// So long without a command counts as Stop. Empty where a lost parent closes the input.
    std::optional<Duration> longestSilence{};
    Blocking blocking = Blocking::Refused;
    bool operator==(const Job&) const = default;
};

/// Live play only. Each is answered by one Configured, in order. The groups and their operations stay the same.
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
    std::string version; ///< Pragmascope's.
    std::string sqliteVersion;
    std::string sqliteSourceId;
    std::vector<std::string> compileOptions;
    std::string cpu;
    int cores = 0;
    std::int64_t memoryBytes = 0;
    std::string kernel;
    std::string filesystem; ///< Of the work folder.
    std::string host{};     ///< As it was given to ssh, and empty for this machine. The driver fills it in.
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
    WaitingForAPause,        ///< In the commits of the file's owner, so that a snapshot needs no lock.
    SnapshottingAndBlocking, ///< The file's owner cannot commit meanwhile. Only with Blocking::Allowed.
    Counting,
    StartingServer,
    Loading, ///< The dataset's rows, into another engine.
    Restoring,
};

/// The dataset is in the cache.
struct DatasetReady {
    std::string snapshot; ///< See DatasetSpec::snapshot.
    std::int64_t bytes = 0;
    bool operator==(const DatasetReady&) const = default;
};

struct Progress {
    Phase phase = Phase::Copying;
    double fraction = 0; ///< Of this phase.
    bool operator==(const Progress&) const = default;
};

/// A program or library that took part in a trial, in its own words.
struct Software {
    std::string name;
    std::string version;
    std::string details{}; ///< Its build, or the settings that its figures depend on.

    bool operator==(const Software&) const = default;
};

struct QueryPlan {
    std::string operation;
    std::vector<std::string> lines; ///< Indented by depth.

    bool operator==(const QueryPlan&) const = default;
};

/// What ran a trial's SQL, and how.
struct EngineReport {
    std::vector<Software> software{}; ///< The engine comes first.
    std::vector<QueryPlan> plans{};
    /// Settings and parts of the schema that the engine has no counterpart of: "mmap_size", "the trigger audit".
    std::vector<std::string> setAside{};
    /// Reads that gave the same rows as in SQLite. A different answer fails the trial.
    std::int64_t answersCompared = 0;

    bool operator==(const EngineReport&) const = default;
};

/// The workload is in force, and time starts from zero for the samples that follow.
struct Configured {
    /// For each group, every different answer that its connections gave when their pragmas were read back.
    std::vector<std::vector<PragmaList>> effective;
    /// False if the file system could not put the OS cache in the state that the trial asks for.
    bool osCacheHonoured = true;
    EngineReport engine{};
    bool operator==(const Configured&) const = default;
};

struct GroupSample {
    Tally tally;
    Duration oldestInFlight{};          ///< The age of the oldest operation not yet finished, or zero.
    Duration resting{};                 ///< The part of the sample before the group's start, or after it was through.
    std::vector<Tally> operations{};    ///< The parts of `tally`, in the mix's order. Empty for a lone operation.
    std::vector<WorkerCount> workers{}; ///< Of a whole stint, in its last sample.
    bool operator==(const GroupSample&) const = default;
};

/// One tick. Samples follow each other without gap or overlap, so a trial's figures are their sum.
struct Sample {
    Duration length{};
    std::vector<GroupSample> groups;
    std::int64_t walBytes = 0;     ///< At its end.
    std::int64_t walPeakBytes = 0; ///< The most seen before that, where the WAL can shrink.
    // From the probe.
    std::optional<WalState> wal{}; ///< At its end.
    std::vector<CheckpointSpan> checkpoints{};
    std::optional<Capture> capture{}; ///< It ends with this sample.
    bool operator==(const Sample&) const = default;
};

/// Live play emptied the WAL to stay within the disk limit.
struct WalTruncated {
    std::int64_t bytes = 0;
    bool operator==(const WalTruncated&) const = default;
};

/// Whether the data grew by exactly what SQLite acknowledged.
struct Check {
    std::string name;  ///< The experiment's for it, or "rows".
    std::string table; ///< Whose rows were counted. Empty for a check of the experiment's own.
    std::int64_t acknowledged = 0;
    std::int64_t found = 0;

    bool passed() const { return acknowledged == found; }
    bool operator==(const Check&) const = default;
};

enum class Ending { Completed, DiskLimit, Stopped };

/// What SQLite had acknowledged before a crash, and a restore from the replica did not bring back.
struct Loss {
    std::int64_t rows = 0;
    Duration time{};                   ///< From the oldest lost commit to the crash.
    std::int64_t acknowledgedRows = 0; ///< Lost or not.

    bool operator==(const Loss&) const = default;
};

/// Sent once the scratch copy is gone.
struct Done {
    Ending ending = Ending::Completed;
    std::vector<Check> checks;
    bool leftSpare = false; ///< See Job::token.
    std::optional<Loss> loss{};
    bool operator==(const Done&) const = default;
};

struct Failed {
    ErrorMessage message;
    bool badInput = false;      ///< The job was refused, as opposed to breaking down.
    bool linkLost = false;      ///< The other machine is out of reach, so no later job would fare better.
    bool needsBlocking = false; ///< The same job would work with Blocking::Allowed.
    /// Throws InputError or std::runtime_error.
    [[noreturn]] void raise() const;
    bool operator==(const Failed&) const = default;
};

using Event = std::variant<Hello, Environment, Progress, Configured, Sample, WalTruncated, Done, Failed, DatasetReady,
                           Schema, Attempt>;

/// One line, with its newline.
std::string encode(const Command& command);
std::string encode(const Event& event);

/// Throw std::runtime_error on anything that `encode` would not have written.
Command decodeCommand(std::string_view line);
Event decodeEvent(std::string_view line);

} // namespace pragmascope
