#include "core/datasets/file_layout.h"

#include "core/datasets/files.h"
#include "core/datasets/original.h"
#include "core/datasets/schema_reader.h"
#include "core/sqlite/copying.h"
#include "core/support/errors.h"

#include <fcntl.h>

namespace fs = std::filesystem;

namespace pragmascope {

bool hasLayout(const fs::path& snapshot, const DatasetSpec& spec) {
    sqlite::Connection connection(snapshot, sqlite::OpenMode::Immutable);
    const std::int64_t pageSize = connection.queryInteger("PRAGMA page_size");
    const std::string autoVacuum = autoVacuumOf(connection);
    return spec.pageSize.value_or(pageSize) == pageSize && spec.autoVacuum.value_or(autoVacuum) == autoVacuum;
}

void rebuildSnapshot(const fs::path& snapshot, const DatasetSpec& spec, const fs::path& target,
                     const JobMonitor& monitor) {
    const bool walMode = Original(snapshot).walMode();
    try {
        sqlite::Connection connection(snapshot, sqlite::OpenMode::Immutable);
        connection.execute("SELECT count(*) FROM sqlite_schema");
        if (spec.pageSize) {
            connection.setPragma("page_size", *spec.pageSize);
        }
        const auto total = static_cast<double>(sizeOf(snapshot));
        const auto poll = [&] {
            monitor({Phase::Building, std::min(1.0, static_cast<double>(sizeOf(target)) / total)});
        };
        connection.supervise(poll, [&] { sqlite::vacuumInto(connection, target); });

        // From a file in WAL mode, VACUUM INTO keeps the page size. Its copy is in a rollback mode.
        const bool needsASecondPass = !hasLayout(target, spec);
        sqlite::Connection copy(target);
        if (needsASecondPass) {
            copy.setPragma("page_size", spec.pageSize.value_or(copy.queryInteger("PRAGMA page_size")));
            copy.setPragma("auto_vacuum", spec.autoVacuum.value_or(autoVacuumOf(copy)));
            copy.supervise(poll, [&] { copy.execute("VACUUM"); });
        }
        copy.setPragma("journal_mode", walMode ? "wal" : "delete");
    } catch (const sqlite::Error& error) {
        if (sqlite::isWriteFailure(error.code())) {
            throw;
        }
        throw InputError(spec.file + " cannot be rebuilt with another page size or auto-vacuum mode: " +
                         std::string(error.message()));
    }
    FileDescriptor(target, O_RDONLY).sync();
}

} // namespace pragmascope
