#include "core/runner/serve.h"

#include "core/datasets/dataset_cache.h"
#include "core/datasets/scratch_folder.h"
#include "core/runner/trial.h"
#include "core/sqlite/connection.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/host.h"

#include <sqlite3.h>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

Environment inspectEnvironment(const fs::path& workFolder) {
    Environment environment{.version = PRAGMASCOPE_VERSION,
                            .sqliteVersion = sqlite3_libversion(),
                            .sqliteSourceId = sqlite3_sourceid(),
                            .cpu = host::cpuModel(),
                            .cores = host::cores(),
                            .memoryBytes = host::memoryBytes(),
                            .kernel = host::kernel(),
                            .filesystem = host::filesystemOf(workFolder)};
    for (int i = 0; const char* option = sqlite3_compileoption_get(i); ++i) {
        environment.compileOptions.emplace_back(option);
    }
    return environment;
}

Done measure(const TrialSpec& trial, const fs::path& dataset, const fs::path& scratch, const JobMonitor& monitor,
             ParentLink& link) {
    const fs::path copy = scratch / "trial.sqlite";
    copyAndSync(dataset, copy, monitor);
    try {
        return runTrial(trial, copy, link);
    } catch (const sqlite::Error& error) {
        const bool damaged = sqlite::nameOf(error.code()).starts_with("SQLITE_CORRUPT");
        throw std::runtime_error(
            "SQLite failed in the work folder " + scratch.parent_path().string() + ", which has " +
            formatBytes(freeBytesIn(scratch)) + " of disk space free: " + error.what() +
            (damaged ? ". If it happens again, delete the cached dataset " + dataset.string() : ""));
    }
}

Done perform(const Job& job, ParentLink& link) {
    // Statistics cost a process-wide mutex on every allocation, and can only be switched before SQLite's first use.
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, job.trial.memoryStatistics ? 1 : 0);
    host::raiseOpenFileLimit();

    const fs::path workFolder = job.workFolder.empty() ? cacheFolder() : fs::path(job.workFolder);
    ScratchFolder::sweep(cacheFolder());
    ScratchFolder::sweep(workFolder);
    // Made for every task, so that a bad folder is refused before a dataset is built for it.
    const ScratchFolder scratch(workFolder);
    link.send(inspectEnvironment(scratch.path()));
    if (job.task == Task::Inspect) {
        return {};
    }
    const bool roomForBoth = !isCached(job.trial.dataset) && shareADisk(workFolder, cacheFolder());
    requireSpace(workFolder, estimatedBytes(job.trial.dataset) * (roomForBoth ? 2 : 1),
                 roomForBoth ? "the dataset with its copy" : "a copy of the dataset");
    const JobMonitor monitor = [&](const Progress& progress) { link.reportProgress(progress); };
    const fs::path dataset = cachedDataset(job.trial.dataset, monitor);
    return job.task == Task::Measure ? measure(job.trial, dataset, scratch.path(), monitor, link) : Done{};
}

} // namespace

bool serveOneJob(ParentLink& link) {
    link.send(Hello{});
    try {
        const std::optional<Command> first = link.receive();
        const auto* job = std::get_if<Job>(&*first);
        link.send(job ? perform(*job, link) : Done{Ending::Stopped});
        return true;
    } catch (const Cancelled&) {
        link.send(Done{Ending::Stopped});
        return true;
    } catch (const InputError& error) {
        link.send(Failed{error.what(), true});
    } catch (const std::exception& error) {
        link.send(Failed{error.what(), false});
    }
    return false;
}

} // namespace pragmascope
