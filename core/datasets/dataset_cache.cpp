#include "core/datasets/dataset_cache.h"

#include "core/datasets/built_in.h"
#include "core/datasets/scratch_folder.h"
#include "core/datasets/script.h"
#include "core/protocol/dataset_sizes.h"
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

Sql scriptOrNothing(const DatasetSpec& spec) {
    return spec.builtIn() ? Sql{} : scriptOf(spec);
}

// The user's own data goes by its SQL, so an edit gives a new file and a move does not.
std::string fileNameOf(const DatasetSpec& spec, const Sql& script) {
    std::string name = spec.name + "-v" + std::to_string(generatorsVersion) + "-scale" + formatExact(spec.scale) +
                       "-seed" + std::to_string(spec.seed);
    if (!spec.builtIn()) {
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
    return std::string_view(header.data(), 15) == "SQLite format 3" && pageSize * bigEndian(28, 4) == sizeOf(file);
}

// Every edit of a script leaves a file behind. A trial marks its own as used, so no run loses the one it needs.
void pruneOwnDatasets(const fs::path& folder) {
    constexpr std::size_t alwaysKept = 4;
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    std::error_code gone;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, gone)) {
        if (entry.path().filename().string().starts_with(ownPrefix)) {
            files.emplace_back(entry.last_write_time(gone), entry.path());
        }
    }
    std::ranges::sort(files, std::greater());
    for (const auto& [lastUse, file] : std::span(files).subspan(std::min(alwaysKept, files.size()))) {
        if (fs::file_time_type::clock::now() - lastUse > 48h) {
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

} // namespace

fs::path cachedDataset(const DatasetSpec& spec, const JobMonitor& monitor, std::optional<std::int64_t> diskLimit) {
    const Sql script = scriptOrNothing(spec);
    const fs::path folder = cacheFolder();
    fs::path file = folder / fileNameOf(spec, script);
    if (isWhole(file)) {
        if (std::error_code readOnly; !spec.builtIn()) {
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
    pruneOwnDatasets(folder);
    requireSpace(folder, estimatedBytes(spec), "the dataset");
    const fs::path building = scratch.path() / "building.sqlite";
    try {
        generate(spec, script, building, monitor, diskLimit);
    } catch (const sqlite::Error& error) {
        throw std::runtime_error("cannot build the dataset in " + folder.string() + ": " + error.what());
    }
    fs::rename(building, file);
    return file;
}

bool isCached(const DatasetSpec& spec) {
    return isWhole(cacheFolder() / fileNameOf(spec, scriptOrNothing(spec)));
}

std::int64_t estimatedBytes(const DatasetSpec& spec) {
    return spec.builtIn() ? builtInBytes(spec.name, spec.scale) : 0;
}

} // namespace pragmascope
