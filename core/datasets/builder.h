#pragma once

// What the generators of the built-in datasets share.

#include "core/datasets/job_monitor.h"
#include "core/sqlite/connection.h"

#include <cmath>

namespace pragmascope {

/// Raise when the same seed would give other rows, so that cached files are not mistaken for the new ones.
constexpr int generatorsVersion = 1;
constexpr int usualRowsPerInsert = 200;

/// Everything happened in 2024, so that a row written during a trial is the newest.
constexpr std::int64_t yearBegins = 1'704'067'200;
constexpr std::int64_t yearLength = std::chrono::seconds(std::chrono::days(365)).count();

/// The share of the build that a step covers, by its measured time.
struct Stretch {
    double from;
    double to;
};

/// One transaction that fills an empty database, and tells its monitor how far it is.
class Builder {
public:
    Builder(sqlite::Connection& connection, const JobMonitor& monitor);

    template <class AddRows>
    void forEachId(std::int64_t last, Stretch stretch, AddRows addRows) {
        for (std::int64_t id = 1; id <= last; ++id) {
            if (id % 1024 == 1) {
                report(stretch, static_cast<double>(id) / static_cast<double>(last));
            }
            addRows(id);
        }
    }

    /// Long statements that each go through about that many rows.
    void execute(const std::string& sql, std::int64_t rows, Stretch stretch);
    /// `definition` is what follows CREATE INDEX.
    void createIndex(const std::string& definition, std::int64_t rows, Stretch stretch) {
        execute("CREATE INDEX " + definition, rows, stretch);
    }
    void finish() { connection_.execute("COMMIT"); }

private:
    void report(Stretch stretch, double done) {
        monitor_({Phase::Building, std::lerp(stretch.from, stretch.to, done)});
    }

    sqlite::Connection& connection_;
    const JobMonitor& monitor_;
};

} // namespace pragmascope
