#pragma once

#include "core/protocol/messages.h"
#include "core/workers/backend.h"
#include "core/workers/worker.h"
#include "core/workers/write_queue.h"

#include <thread>

namespace pragmascope {

/// The workers of one group, with their connections. The worker pool's thread owns the group. Connections last from one
/// measuring period to the next, and threads last for one period.
class WorkerGroup {
public:
    /// `backend` must outlive the group. `makeGateway` may be empty unless the group's transport needs a gateway.
    WorkerGroup(Backend& backend, std::size_t index, Random seeds, GatewayMaker makeGateway)
        : backend_(backend), index_(index), seeds_(seeds), probe_(backend.probe()),
          makeGateway_(std::move(makeGateway)) {}
    WorkerGroup(const WorkerGroup&) = delete;
    WorkerGroup& operator=(const WorkerGroup&) = delete;
    ~WorkerGroup() = default;

    // Call these between measuring periods.

    /// Opens or closes connections to match `plan`, and gives each different answer to reading the pragmas back.
    std::vector<PragmaList> configure(GroupPlan plan);
    void disconnect();
    void skipCheckpointOnClose();
    /// Starts a thread for each worker, unless the group is idle. Each thread arrives at `period` and departs from it.
    /// See Schedule for `pacedBefore`. A thread that writes first grows its heap, by at most `heapLimit` bytes.
    void start(MeasuringPeriod& period, int pacedBefore, std::int64_t heapLimit);

    // Call these during a measuring period or after it.

    /// Call this once the period's start or end has moved.
    void wake();
    /// Call these two once the period has been ended. `measured` is how long it measured for.
    void interrupt();
    void join(Duration measured);

    /// `measured` is how long the period has been measuring by `now`.
    GroupSample drain(TimePoint now, Duration measured);
    /// Returns how many operations have ended in the warm-up since the last call.
    std::int64_t drainWarmup();
    /// Forgets what the probe has seen so far.
    void discardObservations(TimePoint now);
    std::optional<Breakdown> breakdown() const;
    int threadsStarted() const { return static_cast<int>(threads_.size()); }
    int writingThreads() const {
        return plan_.spec.does(Activity::Write) && !plan_.spec.idle() ? plan_.spec.threads : 0;
    }
    bool paced() const { return plan_.spec.pace.rate > 0.0; }
    /// Says whether the group is idle, or has reached its count or its stop.
    bool through() const { return !schedule_ || schedule_->through(); }

private:
    Executors executorsOf(std::size_t worker);
    /// Drains what the probe saw of the whole group, apart from what belongs to a part of the mix.
    ProbeTally drainProbe(TimePoint now);
    ProbeTally drainProbe(std::size_t part);

    Backend& backend_;
    std::size_t index_;
    Random seeds_;
    probe::Probe* probe_;
    GatewayMaker makeGateway_;
    GroupPlan plan_;
    std::vector<std::unique_ptr<Worker>> workers_;
    /// Each worker has a connection, unless all its operations are queued. The write queue's connection comes last.
    std::vector<std::unique_ptr<EngineConnection>> executors_;
    std::optional<WriteQueue> queue_;
    std::unique_ptr<Gateway> gateway_; ///< Stands in front of both the connections and the queue.
    std::unique_ptr<Schedule> schedule_;
    std::vector<std::jthread> threads_;
    Duration drainedResting_{};
    GroupSample undrained_; ///< The figures that only the end of a measuring period gives.
};

} // namespace pragmascope
