#include "core/datasets/dataset_cache.h"

#include "core/datasets/built_in.h"
#include "core/datasets/scratch_folder.h"
#include "core/datasets/script.h"
#include "core/datasets/snapshot.h"
#include "core/protocol/dataset_sizes.h"
#include "core/support/errors.h"
#include "core/support/format.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <thread>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

constexpr std::string_view ownPrefix = "own-";
constexpr std::string_view snapshotPrefix = "own-file-";

Sql scriptOrNothing(const DatasetSpec& spec) {
    return spec.builtIn() || !spec.file.empty() ? Sql{} : scriptOf(spec);
}

// What the names of all snapshots of one file begin with.
std::string snapshotsOf(const DatasetSpec& spec) {
    return std::string(snapshotPrefix) + std::to_string(std::hash<std::string>()(spec.file)) + "-";
}

// The user's own data goes by its SQL, so an edit gives a new file and a move does not.
std::string fileNameOf(const DatasetSpec& spec, const Sql& script) {
    std::string name = spec.name + "-v" + std::to_string(generatorsVersion) + "-scale" + formatExact(spec.scale) +
                       "-seed" + std::to_string(spec.seed);
    if (!spec.file.empty()) {
        name = snapshotsOf(spec) + spec.snapshot;
    } else if (!spec.builtIn()) {
        name = std::string(ownPrefix) + std::to_string(script.text.size()) + "-" +
               std::to_string(std::hash<std::string>()(script.text));
    }
    if (spec.pageSize) {
        name += "-page" + std::to_string(*spec.pageSize);
    }
    if (spec.autoVacuum) {
        name += "-vacuum-" + *spec.autoVacuum;
    }
    return name + ".sqlite";
}

// Whether the file is as long as its own header says.
bool isWhole(const fs::path& file) {
    std::array<char, 32> header{};
    if (!std::ifstream(file, std::ios::binary).read(header.data(), header.size())) {
        return false;
    }
    const auto bigEndian = [&](std::size_t offset, std::size_t length) {
        std::int64_t value = 0;
        for (std::size_t i = offset; i < offset + length; ++i) {
            value = value << 8 | static_cast<unsigned char>(header.at(i));
        }
        return value;
    };
    const std::int64_t pageSize = bigEndian(16, 2) == 1 ? 65536 : bigEndian(16, 2);
    const std::int64_t spareBytes = sizeOf(file) - pageSize * bigEndian(28, 4);
    // Only a user's file may have room set aside beyond its last page.
    return std::string_view(header.data(), 15) == "SQLite format 3" &&
           (spareBytes == 0 || (spareBytes > 0 && file.filename().string().starts_with(snapshotPrefix)));
}

// Every edit of a script, and every change of a file, leaves a dataset behind. A trial marks its own as used, so no run
// loses the one it needs.
void prune(const fs::path& folder, std::string_view prefix, std::size_t alwaysKept, Duration unusedFor) {
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    std::error_code gone;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, gone)) {
        if (entry.path().filename().string().starts_with(prefix) && entry.path().extension() == ".sqlite") {
            files.emplace_back(entry.last_write_time(gone), entry.path());
        }
    }
    std::ranges::sort(files, std::greater());
    for (const auto& [lastUse, file] : std::span(files).subspan(std::min(alwaysKept, files.size()))) {
        if (fs::file_time_type::clock::now() - lastUse > unusedFor) {
            fs::remove_all(samplesFolderOf(file), gone);
            fs::remove(file, gone);
        }
    }
}

void generate(const DatasetSpec& spec, const Sql& script, const fs::path& file, const JobMonitor& monitor,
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
        runScript(connection, script, disk, syncing);
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)"); // The script may have chosen WAL.
    }
    growing.sync();
}

// Marks it as used, or has `make` write it to the path that it is given.
fs::path cached(const std::string& name, const JobMonitor& monitor, const std::function<void(const fs::path&)>& make) {
    const fs::path folder = cacheFolder();
    fs::path file = folder / name;
    if (isWhole(file)) {
        if (std::error_code readOnly; name.starts_with(ownPrefix)) {
            fs::last_write_time(file, fs::file_time_type::clock::now(), readOnly);
        }
        return file;
    }
    const ScratchFolder scratch(folder);
    // One build at a time for the whole cache: two at once would only share the cores.
    const FileDescriptor buildLock(folder, O_RDONLY | O_DIRECTORY);
    while (!buildLock.tryLock()) {
        monitor({Phase::WaitingForDataset, 0});
        std::this_thread::sleep_for(50ms);
    }
    if (isWhole(file)) {
        return file;
    }
    prune(folder, ownPrefix, 4, 48h);
    const fs::path building = scratch.path() / "building.sqlite";
    try {
        make(building);
    } catch (const sqlite::Error& error) {
        throw std::runtime_error("cannot build the dataset in " + folder.string() + ": " + error.what());
    }
    if (name.starts_with(ownPrefix)) {
        fs::permissions(building, fs::perms::owner_read | fs::perms::owner_write); // It may be production data.
    }
    fs::remove_all(samplesFolderOf(file));
    fs::rename(building, file);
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
    return cached(fileNameOf(spec, {}), monitor, [&](const fs::path& building) {
        requireSpace(cacheFolder(), 3 * sizeOf(snapshot), "rebuilding the snapshot");
        rebuildSnapshot(snapshot, spec, building, monitor);
    });
}

} // namespace

fs::path cachedDataset(const DatasetSpec& spec, const JobMonitor& monitor, std::optional<std::int64_t> diskLimit) {
    if (!spec.file.empty()) {
        return cachedCopyOfFile(spec, monitor);
    }
    const Sql script = scriptOrNothing(spec);
    return cached(fileNameOf(spec, script), monitor, [&](const fs::path& building) {
        requireSpace(cacheFolder(), estimatedBytes(spec), "the dataset");
        generate(spec, script, building, monitor, diskLimit);
    });
}

std::string cachedSnapshot(const DatasetSpec& spec, const JobMonitor& monitor) {
    if (!spec.snapshot.empty()) {
        cached(snapshotNameOf(spec, spec.snapshot), monitor, [&](const fs::path&) {
            throw InputError("the snapshot of " + spec.file + " has been deleted from the cache. Start again");
        });
        return spec.snapshot;
    }
    const Original original(spec.file);
    cached(snapshotNameOf(spec, original.fingerprint()), monitor, [&](const fs::path& building) {
        prune(cacheFolder(), snapshotsOf(spec), 0, 10min);
        requireSpace(cacheFolder(), original.bytes() + original.walBytes(), "a snapshot of " + spec.file);
        takeSnapshot(original, building, monitor);
    });
    return original.fingerprint();
}

fs::path samplesFolderOf(const fs::path& dataset) {
    return fs::path(dataset).replace_extension(".samples");
}

bool isCached(const DatasetSpec& spec) {
    return isWhole(cacheFolder() / fileNameOf(spec, scriptOrNothing(spec)));
}

std::int64_t estimatedBytes(const DatasetSpec& spec) {
    return spec.builtIn() ? builtInBytes(spec.name, spec.scale) : 0;
}

} // namespace pragmascope
