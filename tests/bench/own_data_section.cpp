#include "core/datasets/scratch_folder.h"
#include "core/driver/experiment_run.h"
#include "core/sqlite/connection.h"
#include "core/starter_workload/schema_operations.h"
#include "core/starter_workload/starter.h"
#include "core/starter_workload/user_database.h"
#include "core/support/format.h"
#include "tests/bench/sections.h"
#include "tests/bench/waiting.h"

#include <QEventLoop>

namespace fs = std::filesystem;

namespace pragmascope::bench {
namespace {

void fill(const fs::path& file, std::int64_t bytes) {
    sqlite::Connection(file, sqlite::OpenMode::Create)
        .execute("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000; CREATE TABLE notes(id INTEGER PRIMARY KEY, "
                 "owner, score, body);"
                 "WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c LIMIT " +
                 std::to_string(bytes / 1035) +
                 ") INSERT INTO notes SELECT i, i % 9973, i % 100, randomblob(990) FROM c;"
                 "CREATE INDEX by_owner ON notes(owner); PRAGMA journal_mode = WAL");
}

struct JobExecution {
    double seconds = 0; ///< Until the first event of the kind that was waited for.
    std::int64_t peakBytes = 0;
};

template <class Awaited>
JobExecution timeUntil(Task task, const fs::path& file) {
    RunnerProcess runner({}, task, {{.file = file}});
    QEventLoop loop;
    JobExecution execution;
    const TimePoint began = Clock::now();
    QObject::connect(&runner, &RunnerProcess::received, &loop, [&](const Event& event) {
        if (std::holds_alternative<Awaited>(event) && execution.seconds == 0) {
            execution = {toSeconds(Clock::now() - began), peakResidentBytesOf(runner.processId()).value_or(0)};
            runner.stop();
        }
    });
    QObject::connect(&runner, &RunnerProcess::ended, &loop, &QEventLoop::quit);
    runner.start();
    loop.exec();
    if (execution.seconds == 0) {
        throw std::runtime_error("the runner did not get through " + file.string());
    }
    return execution;
}

double secondsToCopy(const fs::path& file) {
    const QString copy = QString(file.c_str()) + ".copy";
    const TimePoint began = Clock::now();
    QProcess::execute("cp", {"--reflink=never", file.c_str(), copy});
    QProcess::execute("sync", {copy});
    const double seconds = toSeconds(Clock::now() - began);
    fs::remove(copy.toStdString());
    return seconds;
}

void forgetSnapshots(const std::vector<fs::path>& others) {
    for (const fs::directory_entry& entry : fs::directory_iterator(cacheFolder())) {
        if (entry.path().filename().string().starts_with("own-file-") &&
            std::ranges::count(others, entry.path()) == 0) {
            fs::remove_all(entry.path());
        }
    }
}

// From the last sample of one trial until the next is configured.
std::vector<double> secondsBetweenTrials(const fs::path& file, int rounds) {
    UserDatabase database(file, {});
    database.describe();
    while (database.busy()) {
        waitFor(10ms);
    }
    Experiment experiment =
        starterFor(database.source(), proposalsFor(database.schema().value()), {ReportedProblem::SlowReads}).experiment;
    for (const std::string& assignment : {"run.rounds=" + std::to_string(rounds + 1),
                                          {"run.duration=2s"},
                                          {"run.warmup=0"},
                                          {"pragmas.synchronous=normal"}}) {
        applyOverride(experiment, assignment);
    }
    ExperimentRun run(experiment, {});
    std::vector<double> gaps;
    TimePoint lastSample;
    Duration measured{};
    QObject::connect(&run, &Run::advanced, &run, [&] {
        const std::vector<TrialRecord>& trials = run.result().cells.front().trials;
        if (trials.size() > gaps.size() + 1 && !trials.back().effective.empty()) {
            gaps.push_back(toSeconds(Clock::now() - lastSample));
        }
        if (!trials.empty() && trials.back().measured != std::exchange(measured, trials.back().measured) &&
            measured > 0s) {
            lastSample = Clock::now();
        }
    });
    run.start();
    waitUntilFinished(run);
    return gaps;
}

} // namespace

void measureOwnData(const Effort& effort, Report& report) {
    const std::vector<fs::path> others(fs::directory_iterator(cacheFolder()), {});
    for (const std::int64_t stated : {std::int64_t{300'000'000}, std::int64_t{3'000'000'000}}) {
        const std::int64_t bytes = effort.quick ? stated / 30 : stated;
        const ScratchFolder scratch(cacheFolder());
        const fs::path file = scratch.path() / "own.sqlite";
        fill(file, bytes);
        // With its owner connected, the snapshot takes the slower way, through the backup API.
        sqlite::Connection owner(file);
        owner.execute("UPDATE notes SET score = 1 WHERE id = 1");
        std::vector<double> ratios;
        std::vector<double> schemas;
        JobExecution snapshot;
        for (int pair = 0; pair < effort.repeats(3); ++pair) {
            forgetSnapshots(others);
            const double copying = secondsToCopy(file);
            schemas.push_back(timeUntil<Schema>(Task::Describe, file).seconds);
            snapshot = timeUntil<DatasetReady>(Task::Survey, file);
            ratios.push_back(snapshot.seconds / copying);
        }
        report.add({"Snapshot of " + formatBytes(bytes) + " ÷ cp and sync", Unit::Ratio, geometricMeanOf(ratios),
                    Target{Bound::AtMost, 3}, formatDuration(fromSeconds(snapshot.seconds))});
        report.add({"  its runner's memory",
                    Unit::Bytes,
                    {static_cast<double>(snapshot.peakBytes)},
                    Target{Bound::AtMost, 30e6}});
        report.add({"  the schema", Unit::Seconds, medianOf(schemas), Target{Bound::AtMost, 1}});
        report.add({"  between trials, at worst",
                    Unit::Seconds,
                    {std::ranges::max(secondsBetweenTrials(file, effort.repeats(4)))},
                    Target{Bound::AtMost, 2}});
        forgetSnapshots(others);
    }
}

} // namespace pragmascope::bench
