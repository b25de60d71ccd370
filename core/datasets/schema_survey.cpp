#include "core/datasets/schema_survey.h"

#include "core/datasets/dataset_cache.h"
#include "core/datasets/files.h"
#include "core/datasets/original.h"
#include "core/datasets/schema_reader.h"
#include "core/protocol/cache_folder.h"

namespace pragmascope {

Schema schemaOfOriginal(const std::string& file, const std::function<std::filesystem::path()>& snapshot,
                        const JobMonitor& monitor) {
    const Original original(file);
    Schema schema;
    if (!readInPlace(file, [&](sqlite::Connection& connection) { schema = readSchema(connection, monitor); })) {
        schema = schemaOfDataset(snapshot(), monitor);
    }
    schema.bytes = original.bytes();
    schema.walBytes = original.walBytes();
    schema.walMode = original.walMode();
    schema.freeBytes = freeBytesIn(cacheFolder());
    const DatasetSpec now{.file = file, .snapshot = original.fingerprint()};
    schema.currentSnapshot = isCached(now) ? now.snapshot : "";
    return schema;
}

Schema schemaOfDataset(const std::filesystem::path& dataset, const JobMonitor& monitor) {
    const bool walMode = Original(dataset).walMode();
    sqlite::Connection connection(dataset, sqlite::OpenMode::Immutable);
    Schema schema = readSchema(connection, monitor);
    schema.bytes = sizeOf(dataset);
    schema.walMode = walMode;
    schema.freeBytes = freeBytesIn(cacheFolder());
    return schema;
}

void surveyDataset(const std::filesystem::path& dataset, const JobMonitor& monitor,
                   const std::function<void(const Schema&)>& report) {
    Schema schema = schemaOfDataset(dataset, monitor);
    report(schema);
    sqlite::Connection connection(dataset, sqlite::OpenMode::Immutable);
    TimePoint reportedAt = Clock::now();
    countRows(connection, schema, monitor, [&] {
        if (Clock::now() - reportedAt > 300ms) {
            report(schema);
            reportedAt = Clock::now();
        }
    });
    report(schema);
}

} // namespace pragmascope
