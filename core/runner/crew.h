#pragma once

#include "core/runner/worker_group.h"

#include <map>

namespace pragmascope {

/// Every connection and worker of a trial. One thread owns it, the one that samples. Anything that changes a
/// connection happens between stints, while no worker runs, so the measuring loop never looks for changes.
class Crew {
public:
    /// Connects nothing yet. `database` is a fresh copy, in a rollback journal mode.
    Crew(std::filesystem::path database, const Workload& workload, std::uint64_t seed);
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew();

    // Between stints.

    /// Puts `workload` in force. Connections are kept, unless the journal mode changes, a pragma returns to its default
    /// or they lock exclusively.
    Configured configure(const Workload& workload);
    void truncateWal();
    const Stint& start(Duration warmup, std::optional<Duration> duration);
    /// Closes the workers' connections and counts the rows of each table written to. The crew's last use.
    std::vector<Check> check();

    // At any time.

    /// Ends the stint, if one is running, and waits for its workers.
    void halt();
    /// Throws sqlite::Error if a worker gave up because its disk, file or memory failed.
    void throwIfBrokenDown() const;
    /// What each group did since the last drain.
    std::vector<GroupSample> drain(TimePoint now);

private:
    bool needsReconnecting(const Workload& next) const;
    void reconnect(const Workload& next);
    std::int64_t countRows(const std::string& table);

    std::filesystem::path database_;
    std::optional<Workload> workload_;
    /// Sets the journal mode, then stays open and idle so that no worker is ever the first or the last connection.
    std::optional<sqlite::Connection> keeper_;
    std::map<std::string, std::int64_t> rowsAtStart_;
    std::unique_ptr<Stint> stint_;
    bool working_ = false;
    std::vector<WorkerGroup> groups_;
};

} // namespace pragmascope
