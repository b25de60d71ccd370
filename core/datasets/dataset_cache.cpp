#include "core/datasets/dataset_cache.h"

#include "core/datasets/chirp.h"
#include "core/datasets/scratch_folder.h"
#include "core/support/errors.h"
#include "core/support/format.h"

#include <fcntl.h>

#include <array>
#include <fstream>
#include <thread>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

std::string fileNameOf(const DatasetSpec& spec) {
    std::string name = spec.name + "-v" + std::to_string(chirpVersion) + "-scale" + formatExact(spec.scale) + "-seed" +
                       std::to_string(spec.seed);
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

void generate(const DatasetSpec& spec, const fs::path& file, const JobMonitor& monitor) {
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
    generateChirp(connection, spec, [&](const Progress& progress) {
        monitor(progress);
        if (Clock::now() - lastSync > 500ms) {
            growing.sync();
            lastSync = Clock::now();
        }
    });
    growing.sync();
}

} // namespace

fs::path cachedDataset(const DatasetSpec& spec, const JobMonitor& monitor) {
    if (spec.name != "chirp") {
        throw InputError("the runner has no dataset named " + spec.name);
    }
    const fs::path folder = cacheFolder();
    fs::path file = folder / fileNameOf(spec);
    if (isWhole(file)) {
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
    requireSpace(folder, estimatedBytes(spec), "the dataset");
    const fs::path building = scratch.path() / "building.sqlite";
    try {
        generate(spec, building, monitor);
    } catch (const sqlite::Error& error) {
        throw std::runtime_error("cannot build the dataset in " + folder.string() + ": " + error.what());
    }
    fs::rename(building, file);
    return file;
}

bool isCached(const DatasetSpec& spec) {
    return isWhole(cacheFolder() / fileNameOf(spec));
}

std::int64_t estimatedBytes(const DatasetSpec& spec) {
    constexpr std::int64_t emptyTables = 100'000;
    return emptyTables + static_cast<std::int64_t>(spec.scale * chirpBytesAtFullScale);
}

} // namespace pragmascope
