#pragma once

#include "core/probe/probe.h"
#include "core/runner/audit.h"
#include "core/runner/worker_group.h"
#include "core/sqlite/pass_through_vfs.h"

namespace pragmascope {

/// Every connection and worker of a trial. One thread owns it, the one that samples. Anything that changes a
/// connection happens between stints, while no worker runs, so the measuring loop never looks for changes.
class Crew {
public:
    /// Reads what the parameters and checks need from `database`, a fresh copy, and then puts the OS cache in the state
    /// asked for. It connects no worker yet.
    Crew(std::filesystem::path database, TrialSpec trial, const JobMonitor& monitor,
         const std::filesystem::path& samples = {});
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew();

    // Between stints.

    /// Puts `workload` in force. Connections are kept, unless the journal mode changes, a pragma returns to its default
    /// or they lock exclusively.
    Configured configure(const Workload& workload);
    void truncateWal();
    const Stint& start(Duration warmup, std::optional<Duration> duration);
    /// Closes the workers' connections and checks the data. The crew's last use.
    std::vector<Check> check(const JobMonitor& monitor);

    // At any time.

    /// Ends the stint, if one is running, and waits for its workers. A statement that runs on is interrupted.
    void halt();
    /// Throws sqlite::Error if a worker gave up because its disk, file or memory failed.
    void throwIfBrokenDown() const;
    /// What each group did since the last drain.
    std::vector<GroupSample> drain(TimePoint now);
    /// The probe cannot tell warm-up from measuring, so it is told to forget when one has become the other.
    void discardObservations(TimePoint now);
    /// Null if it is off.
    probe::Probe* probe() { return probe_ ? &*probe_ : nullptr; }
    /// No group has anything left to do.
    bool through() const;

private:
    bool needsReconnecting(const Workload& next) const;
    void reconnect(const Workload& next);
    void openKeeper();

    std::filesystem::path database_;
    TrialSpec trial_;
    std::optional<sqlite::PassThroughVfs> vfs_; ///< Before every connection, so that it outlives them.
    std::optional<probe::Probe> probe_;         ///< Likewise. It wraps the former.
    bool osCacheHonoured_ = true;
    bool storedAsWal_ = false;
    std::optional<Repertoire> repertoire_;
    std::optional<Audit> audit_;
    std::optional<Workload> workload_;
    /// Stays open and idle, so that no worker is ever the first or the last connection.
    std::optional<sqlite::Connection> keeper_;
    std::unique_ptr<Stint> stint_;
    bool working_ = false;
    std::deque<WorkerGroup> groups_;
};

} // namespace pragmascope
