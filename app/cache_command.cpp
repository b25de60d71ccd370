#include "app/application.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/protocol/cache_folder.h"
#include "core/result/timestamp.h"
#include "core/support/format.h"

namespace pragmascope {

ExitCode cacheCommand(const CacheArguments& arguments) {
    const auto application = makeApplication(Graphics::None);
    // Every runner begins by deleting the copies that killed runs have left.
    RunnerProcess sweeper({}, Task::Inspect, {});
    sweeper.start();
    waitForOutcome(sweeper);
    std::vector<std::vector<std::string>> rows;
    std::int64_t bytes = 0;
    for (const CachedDataset& dataset : listCachedDatasets()) {
        if (arguments.clear) {
            removeCachedDataset(dataset.file);
        }
        rows.push_back({formatLocalTime(dataset.lastUsed), dataset.label, formatBytes(dataset.bytes)});
        bytes += dataset.bytes;
    }
    for (const std::string& line : alignColumns(rows, 2)) {
        printOutput(line + '\n');
    }
    printOutput((arguments.clear ? "Deleted " : "") + formatCount(std::ssize(rows), "dataset") + ", " +
                formatBytes(bytes) + ", in " + printable(cacheFolder().string()) + '\n');
    return ExitCode::Done;
}

} // namespace pragmascope
