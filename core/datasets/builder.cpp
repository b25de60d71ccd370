#include "core/datasets/builder.h"

namespace pragmascope {

Builder::Builder(sqlite::Connection& connection, const JobMonitor& monitor)
    : connection_(connection), monitor_(monitor) {
    // An abandoned build is deleted whole, so it needs no journal and no sync. The small cache makes the sorter work
    // in short runs, between which Stop is heard.
    connection.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE;"
                       "PRAGMA cache_size = -4000; BEGIN");
}

void Builder::execute(const std::string& sql, std::int64_t rows, ProgressRange range) {
    constexpr double stepsPerRow = 10; // Of SQLite's virtual machine, roughly.
    constexpr int pollsBetweenReports = 50;
    std::int64_t polls = 0;
    const auto poll = [&] {
        if (++polls % pollsBetweenReports == 0) {
            const auto steps = static_cast<double>(polls * sqlite::Connection::stepsBetweenPolls);
            report(range, std::min(1.0, steps / (stepsPerRow * static_cast<double>(rows))));
        }
    };
    connection_.supervise(poll, [&] { connection_.execute(sql); });
}

} // namespace pragmascope
