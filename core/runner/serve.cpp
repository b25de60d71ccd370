#include "core/runner/serve.h"

#include "core/datasets/built_in.h"
#include "core/datasets/dataset_cache.h"
#include "core/datasets/scratch_folder.h"
#include "core/probe/heap_watch.h"
#include "core/runner/inspector.h"
#include "core/runner/trial.h"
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

/// One job, from its scratch folder to its end.
class Errand {
public:
    Errand(const Job& job, fs::path workFolder, ParentLink& link)
        : job_(job), trial_(job.trial), link_(link), workFolder_(std::move(workFolder)), scratch_(workFolder_),
          memoryLimit_(std::min(trial_.memoryLimit.value_or(std::int64_t{4} << 30),
                                host::availableMemory().value_or(INT64_MAX) / 2)) {}

    Done run() {
        link_.send(inspectEnvironment(scratch_.path()));
        if (job_.task == Task::Inspect) {
            return {};
        }
        // Where they are watched, swept up, and on the disk under test.
        sqlite3_temp_directory = sqlite3_mprintf("%s", scratch_.path().c_str());
        host::limitMemory(memoryLimit_, 0);
        try {
            return job_.task == Task::Measure ? measure() : prepare();
        } catch (const std::bad_alloc&) {
            throw outOfMemory("out of memory");
        } catch (const sqlite::Error& error) {
            throw sqlite::isOutOfMemory(error.code()) ? outOfMemory(std::string(error.message())) : explained(error);
        }
    }

private:
    Done prepare() {
        vet();
        if (job_.task == Task::Prepare) {
            fetchDataset();
        }
        return {};
    }

    // A built-in dataset has the same tables at any size, so bad SQL is refused before the long build.
    void vet() {
        std::optional<sqlite::Connection> connection;
        if (trial_.dataset.builtIn()) {
            connection.emplace("smallest", sqlite::OpenMode::Memory);
            generateBuiltIn(*connection, {.name = trial_.dataset.name, .scale = 0}, [](const Progress&) {});
        } else {
            connection.emplace(fetchDataset(), sqlite::OpenMode::Immutable);
        }
        Inspector(*connection, monitor_, Phase::Copying).vet(trial_);
    }

    const fs::path& fetchDataset() {
        if (dataset_.empty()) {
            const bool roomForBoth =
                trial_.dataset.builtIn() && !isCached(trial_.dataset) && shareADisk(workFolder_, cacheFolder());
            requireSpace(workFolder_, estimatedBytes(trial_.dataset) * (roomForBoth ? 2 : 1),
                         roomForBoth ? "the dataset with its copy" : "a copy of the dataset");
            dataset_ = cachedDataset(trial_.dataset, monitor_, trial_.diskLimit);
            requireSpace(workFolder_, sizeOf(dataset_), "a copy of the dataset");
        }
        return dataset_;
    }

    Done measure() {
        const fs::path copy = scratch_.path() / "trial.sqlite";
        copyAndSync(fetchDataset(), copy, monitor_);
        return runTrial(trial_, copy, link_, memoryLimit_);
    }

    std::runtime_error outOfMemory(const std::string& what) const {
        return std::runtime_error(what + ", at the limit of " + formatBytes(memoryLimit_) +
                                  ". That is run.memory_limit, or half of the available memory if less");
    }

    std::runtime_error explained(const sqlite::Error& error) const {
        const bool damaged = sqlite::nameOf(error.code()).starts_with("SQLITE_CORRUPT") && !dataset_.empty();
        return std::runtime_error(
            "SQLite failed in the work folder " + workFolder_.string() + ", which has " +
            formatBytes(freeBytesIn(scratch_.path())) + " of disk space free: " + error.what() +
            (damaged ? ". If it happens again, delete the cached dataset " + dataset_.string() : ""));
    }

    const Job& job_;
    const TrialSpec& trial_;
    ParentLink& link_;
    fs::path workFolder_;
    ScratchFolder scratch_; ///< Made for every task, so that a bad folder is refused before a dataset is built for it.
    std::int64_t memoryLimit_;
    fs::path dataset_;
    JobMonitor monitor_ = [this](const Progress& progress) { link_.reportProgress(progress); };
};

Done perform(const Job& job, ParentLink& link) {
    // Statistics cost a process-wide mutex on every allocation, and can only be switched before SQLite's first use.
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, job.trial.memoryStatistics ? 1 : 0);
    if (job.task == Task::Measure && job.trial.probe) {
        probe::watchTheHeap();
    }
    host::raiseOpenFileLimit();

    const fs::path workFolder = job.workFolder.empty() ? cacheFolder() : fs::path(job.workFolder);
    ScratchFolder::sweep(cacheFolder());
    ScratchFolder::sweep(workFolder);
    return Errand(job, workFolder, link).run();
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
