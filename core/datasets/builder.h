#pragma once

// What the generators of the built-in datasets share.

#include "core/datasets/job_monitor.h"
#include "core/sqlite/connection.h"

#include <cmath>

namespace pragmascope {

constexpr int usualRowsPerInsert = 200;

/// Generated rows are dated 2024, so that a row written during a trial is the newest.
constexpr std::int64_t yearBegins = 1'704'067'200;
constexpr std::int64_t yearLength = std::chrono::seconds(std::chrono::days(365)).count();

/// The share of the build that a step covers, by its measured time.
struct ProgressRange {
    double from;
    double to;
};

/// Fills an empty database in one transaction, and reports its progress to a monitor.
class Builder {
public:
    Builder(sqlite::Connection& connection, const JobMonitor& monitor);

    template <class AddRows>
    void forEachId(std::int64_t last, ProgressRange range, AddRows addRows) {
        for (std::int64_t id = 1; id <= last; ++id) {
            if (id % 1024 == 1) {
                report(range, static_cast<double>(id) / static_cast<double>(last));
            }
            addRows(id);
        }
    }

    /// Runs long statements. `rows` is about how many rows they go through, and serves to estimate progress.
    void execute(const std::string& sql, std::int64_t rows, ProgressRange range);
    /// `definition` is what follows CREATE INDEX.
    void createIndex(const std::string& definition, std::int64_t rows, ProgressRange range) {
        execute("CREATE INDEX " + definition, rows, range);
    }
    void finish() { connection_.execute("COMMIT"); }

private:
    void report(ProgressRange range, double done) {
        monitor_({Phase::Building, std::lerp(range.from, range.to, done)});
    }

    sqlite::Connection& connection_;
    const JobMonitor& monitor_;
};

} // namespace pragmascope
