#include "core/runner/serve.h"

#include "core/datasets/built_in.h"
#include "core/datasets/dataset_cache.h"
#include "core/datasets/original.h"
#include "core/datasets/schema_survey.h"
#include "core/datasets/scratch_folder.h"
#include "core/datasets/snapshot.h"
#include "core/datasets/working_copy.h"
#include "core/operations/dry_run.h"
#include "core/operations/operation_set.h"
#include "core/operations/query_plan.h"
#include "core/probe/heap_watch.h"
#include "core/runner/trial.h"
#include "core/support/errors.h"
#include "core/support/format.h"
#include "core/support/host.h"
#include "core/watcher/watcher.h"

#include <sqlite3.h>
#include <unistd.h>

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
class JobExecution {
public:
    JobExecution(const Job& job, fs::path workFolder, ParentLink& link, const Measurer& measure)
        : job_(job), measure_(measure), trial_(job.trial), link_(link), workFolder_(std::move(workFolder)),
          scratch_(workFolder_), memoryLimit_(std::min(trial_.memoryLimit.value_or(std::int64_t{4} << 30),
                                                       host::availableMemory().value_or(INT64_MAX) / 2)) {}

    Done run() {
        Environment environment = inspectEnvironment(scratch_.path());
        environment.syncTime = job_.task == Task::Prepare ? measureSyncTime(scratch_.path()) : std::nullopt;
        link_.send(environment);
        if (job_.task == Task::Inspect) {
            return {};
        }
        // Temporary files go where they are watched, swept up, and on the disk under test.
        sqlite3_temp_directory = sqlite3_mprintf("%s", scratch_.path().c_str());
        host::limitMemory(memoryLimit_, 0);
        return explained([this] { return perform(); });
    }

private:
    Done explained(const std::function<Done()>& work) const {
        try {
            return work();
        } catch (const std::bad_alloc&) {
            throw outOfMemory("out of memory");
        } catch (const sqlite::Error& error) {
            if (sqlite::isOutOfMemory(error.code())) {
                throw outOfMemory(std::string(error.message()));
            }
            if (sqlite::isDamage(error.code())) {
                throwAboutDamage(error);
            }
            throw std::runtime_error("SQLite failed in the work folder " + workFolder_.string() + ", which has " +
                                     formatBytes(freeBytesIn(scratch_.path())) +
                                     " of disk space free: " + error.what());
        }
    }

    void throwAboutDamage(const sqlite::Error& error) const {
        const std::string& file = trial_.dataset.file;
        if (!dataset_.empty()) {
            removeCachedDataset(dataset_);
        }
        if (!file.empty()) {
            throw InputError(file + " is damaged, or else its snapshot, which has been deleted: " +
                             std::string(error.message()) + ". If it happens again, try the sqlite3 shell's .recover");
        }
        if (!dataset_.empty()) {
            throw std::runtime_error(std::string("the dataset was damaged: ") + error.what() +
                                     ". It has been deleted from the cache, and the next trial builds it again");
        }
    }

    Done perform() {
        switch (job_.task) {
        case Task::Measure:
            return measure_({trial_, fetchDataset(), scratch_.path(), samplesFolder(), job_.token, memoryLimit_, link_,
                             monitor_, std::bind_front(&JobExecution::explained, this),
                             job_.watchesMachine ? std::optional(OwnProcesses{getpid(), getppid()}) : std::nullopt});
        case Task::Describe:
            link_.send(trial_.dataset.file.empty()
                           ? schemaOfDataset(fetchDataset(), monitor_)
                           : schemaOfOriginal(trial_.dataset.file, [this] { return fetchDataset(); }, monitor_));
            break;
        case Task::Survey:
            surveyDataset(fetchDataset(), monitor_, [this](const Schema& schema) { link_.send(schema); });
            break;
        case Task::Try:
        case Task::DryRun:
            dryRun(fetchDataset(), trial_, job_.task == Task::Try ? DryRunKind::Once : DryRunKind::Repeatedly, monitor_,
                   [this](const Attempt& attempt) { link_.send(attempt); });
            break;
        default:
            vet();
            if (job_.task == Task::Prepare && trial_.setup.empty()) {
                drawSamples();
            }
        }
        return {};
    }

    void drawSamples() {
        if (const fs::path folder = samplesFolder(); !folder.empty()) {
            sqlite::Connection connection(dataset_, sqlite::OpenMode::Immutable);
            Inspector inspector(connection, monitor_, Phase::Copying);
            inspector.keepSamplesIn(folder);
            const OperationSet drawn(trial_, inspector);
        }
    }

    fs::path samplesFolder() { return sizeOf(fetchDataset()) < largeDataset ? fs::path() : samplesFolderOf(dataset_); }

    // A built-in dataset has the same tables at any size, so bad SQL is refused before the long build.
    void vet() {
        // The operations may name what the setup creates, and only a trial has a copy of the rows to run it on. The
        // setup runs on the schema, once the user's own file has been let go.
        std::optional<sqlite::Connection> schema;
        vetWith([&](sqlite::Connection& on) {
            if (trial_.setup.empty()) {
                Inspector(on, monitor_, Phase::Copying).vet(trial_);
            } else {
                schema = emptyCopyOf(on);
            }
        });
        if (schema) {
            Inspector inspector(*schema, monitor_, Phase::Copying);
            inspector.runSetup(trial_.setup);
            inspector.vetOperations(trial_);
        }
    }

    void vetWith(const std::function<void(sqlite::Connection&)>& vetOn) {
        // The editor vets at every pause in typing, which is no reason for a snapshot.
        if (job_.task == Task::Vet && !trial_.dataset.file.empty() && readInPlace(trial_.dataset.file, vetOn)) {
            return;
        }
        std::optional<sqlite::Connection> connection;
        if (trial_.dataset.builtIn()) {
            connection.emplace("smallest", sqlite::OpenMode::Memory);
            generateBuiltIn(*connection, {.name = trial_.dataset.name, .scale = 0}, [](const Progress&) {});
        } else {
            connection.emplace(fetchDataset(), sqlite::OpenMode::Immutable);
        }
        vetOn(*connection);
    }

    const fs::path& fetchDataset() {
        if (!dataset_.empty()) {
            return dataset_;
        }
        DatasetSpec spec = trial_.dataset;
        const bool toBeBuilt = spec.builtIn() && !isCached(spec);
        // A trial may have a spare, and then needs no room.
        if (job_.task == Task::Prepare || (job_.task == Task::Measure && toBeBuilt)) {
            const bool roomForBoth = toBeBuilt && shareADisk(workFolder_, cacheFolder());
            requireSpace(workFolder_, estimatedBytes(spec) * (roomForBoth ? 2 : 1),
                         roomForBoth ? "the dataset with its copy" : "a copy of the dataset");
        }
        spec.snapshot = cachedSnapshot(spec, monitor_, job_.blocking);
        dataset_ = cachedDataset(spec, monitor_, trial_.diskLimit);
        if (job_.task == Task::Prepare) {
            requireSpace(workFolder_, sizeOf(dataset_), "a copy of the dataset");
        }
        link_.send(DatasetReady{spec.snapshot, sizeOf(dataset_)});
        return dataset_;
    }

    std::runtime_error outOfMemory(const std::string& what) const {
        return std::runtime_error(
            what + ", at the limit of " + formatBytes(memoryLimit_) +
            ". That is run.memory_limit, or half of the available memory if less" +
            (trial_.workload.processes() > 1 ? ", and each worker process has an equal share of it" : ""));
    }

    const Job& job_;
    const Measurer& measure_;
    const TrialSpec& trial_;
    ParentLink& link_;
    fs::path workFolder_;
    ScratchFolder scratch_; ///< Made for every task, so that a bad folder is refused before a dataset is built for it.
    std::int64_t memoryLimit_;
    fs::path dataset_;
    JobMonitor monitor_ = [this](const Progress& progress) { link_.reportProgress(progress); };
};

Done watch(const TrialSpec& trial, ParentLink& link) {
    link.send(inspectEnvironment(fs::absolute(trial.dataset.file).parent_path()));
    const auto sleepUntil = [&link](TimePoint deadline) {
        std::optional<Command> command = link.receive(deadline);
        while (command && command != Command(Control::Stop)) {
            command = link.receive(deadline);
        }
        return !command;
    };
    watchDatabase(
        {trial.dataset.file, trial.duration, sleepUntil, [&link](const WatchSample& sample) { link.send(sample); }});
    return {};
}

Done perform(const Job& job, ParentLink& link, const Measurer& measure) {
    link.allowSilenceOf(job.longestSilence);
    if (job.task == Task::Watch) {
        return watch(job.trial, link);
    }
    // Statistics cost a process-wide mutex on every allocation, and can only be switched before SQLite's first use.
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, job.trial.memoryStatistics ? 1 : 0);
    if (job.task == Task::Measure && job.trial.probe) {
        probe::watchTheHeap();
    }
    host::raiseOpenFileLimit();

    const fs::path workFolder = job.workFolder.empty() ? cacheFolder() : fs::path(job.workFolder);
    for (const fs::path& folder : {cacheFolder(), workFolder}) {
        ScratchFolder::sweep(folder);
        WorkingCopy::sweep(folder, job.task == Task::Inspect ? job.token : "");
    }
    return JobExecution(job, workFolder, link, measure).run();
}

} // namespace

Event lastEventOf(const std::function<Done()>& work) {
    try {
        return work();
    } catch (const Cancelled&) {
        return Done{Ending::Stopped};
    } catch (const BlockingNeeded& error) {
        return Failed{.message = error.message(), .badInput = true, .needsBlocking = true};
    } catch (const InputError& error) {
        return Failed{error.message(), true};
    } catch (const std::exception& error) {
        return Failed{{error.what()}, false};
    }
}

bool serveOneJob(ParentLink& link, const Measurer& measure, const std::string& refusal) {
    link.send(Hello{});
    const Event last = lastEventOf([&] {
        const std::optional<Command> first = link.receive();
        const auto* job = std::get_if<Job>(&*first);
        if (!refusal.empty()) {
            throw InputError(refusal);
        }
        return job ? perform(*job, link, measure) : Done{Ending::Stopped};
    });
    link.send(last);
    return std::holds_alternative<Done>(last);
}

} // namespace pragmascope
