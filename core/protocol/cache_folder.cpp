#include "core/protocol/cache_folder.h"

#include "core/protocol/dataset_sizes.h"
#include "core/support/errors.h"
#include "core/support/format.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace fs = std::filesystem;

namespace pragmascope {
namespace {

struct Label {
    std::string seal;
    std::string text;
};

fs::path labelFileOf(const fs::path& file) {
    return fs::path(file).replace_extension(".label");
}

Label readLabelOf(const fs::path& file) {
    Label label;
    std::ifstream lines(labelFileOf(file));
    std::getline(lines, label.seal);
    std::getline(lines, label.text);
    return label;
}

std::string sealOf(const fs::path& file) {
    std::error_code missing;
    return std::to_string(fs::last_write_time(file, missing).time_since_epoch().count()) + " " +
           std::to_string(fs::file_size(file, missing));
}

} // namespace

fs::path cacheFolder() {
    // NOLINTBEGIN(concurrency-mt-unsafe): no program changes its environment once it has threads
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache == '/') {
        return fs::path(cache) / "pragmascope";
    }
    if (const char* home = std::getenv("HOME"); home && *home) {
        return fs::path(home) / ".cache" / "pragmascope";
    }
    // NOLINTEND(concurrency-mt-unsafe)
    throw InputError("there is no folder for datasets: set XDG_CACHE_HOME or HOME");
}

std::string cacheFileName(std::string stem, const DatasetSpec& spec) {
    if (spec.pageSize) {
        stem += "-page" + std::to_string(*spec.pageSize);
    }
    if (spec.autoVacuum) {
        stem += "-vacuum-" + *spec.autoVacuum;
    }
    return stem + ".sqlite";
}

std::string cacheFileNameOfBuiltIn(const DatasetSpec& spec) {
    return cacheFileName(spec.name + "-v" + std::to_string(generatorsVersion) + "-scale" + formatExact(spec.scale) +
                             "-seed" + std::to_string(spec.seed),
                         spec);
}

std::vector<CachedDataset> listCachedDatasets() {
    std::vector<CachedDataset> datasets;
    std::error_code gone;
    for (const fs::directory_entry& entry : fs::directory_iterator(cacheFolder(), gone)) {
        const fs::path& file = entry.path();
        const std::uintmax_t bytes = entry.file_size(gone);
        // Files named pragmascope-… are the copies that a run works on.
        if (gone || file.extension() != ".sqlite" || file.filename().string().starts_with("pragmascope-")) {
            continue;
        }
        const std::string text = readLabelOf(file).text;
        const fs::file_time_type used = fs::last_write_time(text.empty() ? file : labelFileOf(file), gone);
        datasets.push_back({file, text.empty() ? file.stem().string() : text, static_cast<std::int64_t>(bytes),
                            gone ? std::chrono::sys_seconds()
                                 : std::chrono::floor<std::chrono::seconds>(std::chrono::file_clock::to_sys(used))});
    }
    std::ranges::sort(datasets, std::greater(), &CachedDataset::lastUsed);
    return datasets;
}

void removeCachedDataset(const fs::path& file) {
    std::error_code error;
    // The dataset goes last, so that a kill leaves nothing that the list would not show.
    fs::remove_all(samplesFolderOf(file), error);
    fs::remove(labelFileOf(file), error);
    for (const char* suffix : {"-wal", "-shm"}) { // A dry run that was killed leaves these.
        fs::remove(fs::path(file) += suffix, error);
    }
    if (fs::remove(file, error); error) {
        throw std::runtime_error("cannot delete " + file.string() + ": " + error.message());
    }
}

void sealDataset(const fs::path& file, const std::string& label) {
    std::ofstream lines(labelFileOf(file));
    if (!(lines << sealOf(file) << '\n' << label << '\n' << std::flush)) {
        throw std::system_error(errno, std::generic_category(), "cannot write " + labelFileOf(file).string());
    }
}

bool isSealed(const fs::path& file) {
    return readLabelOf(file).seal == sealOf(file);
}

void markAsUsed(const fs::path& file) {
    std::error_code readOnly;
    fs::last_write_time(labelFileOf(file), fs::file_time_type::clock::now(), readOnly);
}

fs::path samplesFolderOf(const fs::path& file) {
    return fs::path(file).replace_extension(".samples");
}

} // namespace pragmascope
