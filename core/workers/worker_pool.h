#pragma once

#include "core/workers/worker_group.h"

namespace pragmascope {

/// Every connection and worker of a trial. One thread owns it, the one that samples. Anything that changes a
/// connection happens between stints, while no worker runs, so the measuring loop never looks for changes.
class WorkerPool {
public:
    /// It connects no worker yet. `backend` outlives it. `makeGateway` may be empty unless a transport needs one.
    WorkerPool(Backend& backend, const TrialSpec& trial, const GatewayMaker& makeGateway = {});
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    ~WorkerPool();

    // Between stints.

    /// Puts `workload` in force. Connections are kept where the backend allows it.
    Configured configure(const Workload& workload);
    void truncateWal();
    const MeasuringPeriod& start(Duration warmup, std::optional<Duration> duration);
    /// Closes the workers' connections and checks the data. The crew's last use.
    std::vector<Check> check(const JobMonitor& monitor);

    // At any time.

    /// Ends the stint, if one is running, and waits for its workers. A statement that runs on is interrupted.
    void halt();
    /// Throws if the engine has died, or a worker gave up because its disk, file or memory failed.
    void throwIfBrokenDown() const;
    /// What each group did since the last drain.
    std::vector<GroupSample> drain(TimePoint now);
    /// The probe cannot tell warm-up from measuring, so it is told to forget when one has become the other.
    void discardObservations(TimePoint now);
    /// Null if it is off.
    probe::Probe* probe() { return backend_.probe(); }
    /// No group has anything left to do.
    bool through() const;

private:
    void disconnect();

    Backend& backend_;
    Workload workload_;
    std::unique_ptr<MeasuringPeriod> period_;
    bool working_ = false;
    std::deque<WorkerGroup> groups_;
};

} // namespace pragmascope
