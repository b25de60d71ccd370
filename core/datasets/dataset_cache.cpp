#include "core/datasets/dataset_cache.h"

#include "core/datasets/built_in.h"
#include "core/datasets/file_layout.h"
#include "core/datasets/scratch_folder.h"
#include "core/datasets/script.h"
#include "core/datasets/script_reader.h"
#include "core/datasets/snapshot.h"
#include "core/protocol/dataset_sizes.h"
#include "core/support/errors.h"
#include "core/support/format.h"

#include <fcntl.h>

#include <thread>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

constexpr std::string_view ownPrefix = "own-";
constexpr std::string_view snapshotPrefix = "own-file-";

// Returns the prefix that the names of all snapshots of one file share.
std::string snapshotsOf(const DatasetSpec& spec) {
    return std::string(snapshotPrefix) + std::to_string(std::hash<std::string>()(spec.file)) + "-";
}

// A user's dataset is named after its SQL, so an edit gives a new file and a move does not.
std::string fileNameOf(const DatasetSpec& spec) {
    if (!spec.file.empty()) {
        return cacheFileName(snapshotsOf(spec) + spec.snapshot, spec);
    }
    return spec.builtIn() ? cacheFileNameOfBuiltIn(spec)
                          : cacheFileName(std::string(ownPrefix) +
                                              (spec.snapshot.empty() ? fingerprintOfScript(spec) : spec.snapshot),
                                          spec);
}

std::string labelOf(const DatasetSpec& spec) {
    std::string label = spec.name + " at scale " + formatExact(spec.scale);
    if (!spec.file.empty()) {
        label = "a snapshot of " + spec.file;
    } else if (!spec.builtIn()) {
        label = "built from " + (spec.script.empty() ? "an experiment's own SQL" : spec.script);
    } else if (spec.seed != DatasetSpec().seed) {
        label += ", seed " + std::to_string(spec.seed);
    }
    return label + (spec.pageSize ? ", page_size " + std::to_string(*spec.pageSize) : "") +
           (spec.autoVacuum ? ", auto_vacuum " + *spec.autoVacuum : "");
}

// Every edit of a script, and every change of a file, leaves a dataset behind. Each trial marks its own as used when it
// begins.
void prune(std::string_view prefix, int alwaysKept, Duration unusedFor) {
    for (const CachedDataset& dataset : listCachedDatasets()) {
        if (dataset.file.filename().string().starts_with(prefix) && alwaysKept-- <= 0 &&
            std::chrono::system_clock::now() - dataset.lastUsed > unusedFor) {
            removeCachedDataset(dataset.file);
        }
    }
}

void generate(const DatasetSpec& spec, const fs::path& file, const JobMonitor& monitor,
              std::optional<std::int64_t> diskLimit) {
    const DiskWatch disk(file, diskLimit);
    sqlite::Connection connection(file, sqlite::OpenMode::Create);
    if (spec.pageSize) {
        connection.setPragma("page_size", *spec.pageSize);
    }
    if (spec.autoVacuum) {
        connection.setPragma("auto_vacuum", *spec.autoVacuum);
    }
    // Syncing as it grows leaves no long sync for the end, during which Stop would not be heard. The descriptor
    // outlives all writing, so closing it drops no lock that matters.
    const FileDescriptor growing(file, O_RDONLY);
    TimePoint lastSync = Clock::now();
    const JobMonitor syncing = [&](const Progress& progress) {
        monitor(progress);
        if (Clock::now() - lastSync > 500ms) {
            growing.sync();
            lastSync = Clock::now();
        }
    };
    if (spec.builtIn()) {
        generateBuiltIn(connection, spec, syncing);
    } else {
        runScript(connection, spec, disk, syncing);
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)"); // The script may have chosen WAL.
    }
    growing.sync();
}

// Marks the cached file as used, or if there is none has `make` write it to the path that it is given.
fs::path cached(const std::string& name, const DatasetSpec& spec, const JobMonitor& monitor,
                const std::function<void(const fs::path&)>& make) {
    const fs::path folder = cacheFolder();
    fs::path file = folder / name;
    if (isSealed(file)) {
        markAsUsed(file);
        return file;
    }
    const ScratchFolder scratch(folder);
    // One build at a time for the whole cache: two at once would only share the cores.
    const FileDescriptor buildLock(folder, O_RDONLY | O_DIRECTORY);
    while (!buildLock.tryLock()) {
        monitor({Phase::WaitingForDataset, 0});
        std::this_thread::sleep_for(50ms);
    }
    if (isSealed(file)) {
        return file;
    }
    removeCachedDataset(file); // What is left of a damaged one would only take room.
    prune(ownPrefix, 4, 48h);
    const fs::path building = scratch.path() / "building.sqlite";
    try {
        make(building);
    } catch (const sqlite::Error& error) {
        throw std::runtime_error("cannot build the dataset in " + folder.string() + ": " + error.what());
    }
    if (name.starts_with(ownPrefix)) {
        fs::permissions(building, fs::perms::owner_read | fs::perms::owner_write); // It may be production data.
    }
    fs::rename(building, file);
    sealDataset(file, labelOf(spec));
    return file;
}

std::string snapshotNameOf(const DatasetSpec& spec, const std::string& snapshot) {
    return snapshotsOf(spec) + snapshot + ".sqlite";
}

fs::path cachedCopyOfFile(DatasetSpec spec, const JobMonitor& monitor) {
    spec.snapshot = cachedSnapshot(spec, monitor);
    fs::path snapshot = cacheFolder() / snapshotNameOf(spec, spec.snapshot);
    if (hasLayout(snapshot, spec)) {
        return snapshot;
    }
    return cached(fileNameOf(spec), spec, monitor, [&](const fs::path& building) {
        requireSpace(cacheFolder(), 3 * sizeOf(snapshot), "rebuilding the snapshot");
        rebuildSnapshot(snapshot, spec, building, monitor);
    });
}

} // namespace

fs::path cachedDataset(const DatasetSpec& spec, const JobMonitor& monitor, std::optional<std::int64_t> diskLimit) {
    if (!spec.file.empty()) {
        return cachedCopyOfFile(spec, monitor);
    }
    return cached(fileNameOf(spec), spec, monitor, [&](const fs::path& building) {
        const auto requireUnchanged = [&] {
            if (!spec.snapshot.empty() && spec.snapshot != fingerprintOfScript(spec)) {
                throw InputError(spec.script + " has changed during the run. Start again");
            }
        };
        requireUnchanged();
        requireSpace(cacheFolder(), estimatedBytes(spec), "the dataset");
        generate(spec, building, monitor, diskLimit);
        requireUnchanged(); // The file is read while the dataset is built.
    });
}

std::string cachedSnapshot(const DatasetSpec& spec, const JobMonitor& monitor, Blocking blocking) {
    if (spec.file.empty()) {
        return spec.script.empty() || !spec.snapshot.empty() ? spec.snapshot : fingerprintOfScript(spec);
    }
    if (!spec.snapshot.empty()) {
        cached(snapshotNameOf(spec, spec.snapshot), spec, monitor, [&](const fs::path&) {
            throw InputError("the snapshot of " + spec.file +
                             " has been deleted from the cache, or damaged. Start again");
        });
        return spec.snapshot;
    }
    const Original original(spec.file);
    cached(snapshotNameOf(spec, original.fingerprint()), {.file = spec.file}, monitor, [&](const fs::path& building) {
        prune(snapshotsOf(spec), 0, 10min);
        requireSpace(cacheFolder(), original.bytes() + original.walBytes(), "a snapshot of " + spec.file);
        takeSnapshot(original, building, monitor, blocking);
    });
    return original.fingerprint();
}

bool isCached(const DatasetSpec& spec) {
    return isSealed(cacheFolder() / fileNameOf(spec));
}

std::int64_t estimatedBytes(const DatasetSpec& spec) {
    return builtInBytes(spec.name, spec.scale);
}

} // namespace pragmascope
