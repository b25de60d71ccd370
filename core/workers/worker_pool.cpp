#include "core/workers/worker_pool.h"

#include "core/support/grown_heap.h"
#include "core/support/host.h"

#include <algorithm>
#include <utility>

namespace pragmascope {
WorkerPool::WorkerPool(Backend& backend, const TrialSpec& trial, const GatewayMaker& makeGateway) : backend_(backend) {
    while (groups_.size() < trial.workload.groups.size()) {
        groups_.emplace_back(backend, groups_.size(), Random(trial.seed, groups_.size()), makeGateway);
    }
}

WorkerPool::~WorkerPool() {
    halt();
    for (WorkerGroup& group : groups_) {
        group.skipCheckpointOnClose();
    }
}

Configured WorkerPool::configure(const Workload& workload) {
    Configured configured = backend_.prepareFor(workload, [this] { disconnect(); });
    workload_ = workload;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        configured.effective.push_back(groups_[i].configure(GroupPlan(workload.groups.at(i), backend_.operationSet())));
    }
    if (probe()) {
        probe()->planLanes();
    }
    return configured;
}

void WorkerPool::disconnect() {
    for (WorkerGroup& group : groups_) {
        group.disconnect();
    }
}

void WorkerPool::truncateWal() {
    backend_.truncateWal([this] { configure(Workload(workload_)); });
}

// Several writers empty each other's caches, so their heaps must stay free to be trimmed.
std::int64_t WorkerPool::heapLimitOfAWriter() const {
    constexpr std::int64_t mostInAll = std::int64_t{1} << 30;
    const std::int64_t inAll =
        std::clamp<std::int64_t>(host::memoryLeftUnderLimit().value_or(INT64_MAX) / 4, 0, mostInAll);
    int writers = 0;
    for (const WorkerGroup& group : groups_) {
        writers += group.writingThreads();
    }
    return writers > 1 ? std::min(inAll, 2 * GrownHeap::keptByItself) / writers : inAll;
}

const MeasuringPeriod& WorkerPool::start(Duration warmup, std::optional<Duration> duration) {
    discardObservations(Clock::now());
    period_ = std::make_unique<MeasuringPeriod>();
    working_ = true;
    int workers = 0;
    int paced = 0;
    const std::int64_t heapLimit = heapLimitOfAWriter();
    try {
        for (WorkerGroup& group : groups_) {
            group.start(*period_, paced, heapLimit);
            paced += group.paced() ? 1 : 0;
            workers += group.threadsStarted();
        }
    } catch (const std::system_error& error) {
        throw std::runtime_error(std::string("cannot start so many threads: ") + error.what());
    }
    period_->release(workers, warmup, duration);
    return *period_;
}

void WorkerPool::endWarmup() {
    period_->endWarmup();
    for (WorkerGroup& group : groups_) {
        group.wake();
    }
}

std::vector<std::int64_t> WorkerPool::drainWarmup() {
    std::vector<std::int64_t> ended(groups_.size());
    std::ranges::transform(groups_, ended.begin(), &WorkerGroup::drainWarmup);
    return ended;
}

void WorkerPool::halt() {
    if (!std::exchange(working_, false)) {
        return;
    }
    period_->endNow();
    int workers = 0;
    for (WorkerGroup& group : groups_) {
        group.wake();
        workers += group.threadsStarted();
    }
    // The interrupt is repeated, since SQLite forgets one that comes between two statements.
    while (!period_->awaitDepartures(workers, 20ms)) {
        for (WorkerGroup& group : groups_) {
            group.interrupt();
        }
    }
    for (WorkerGroup& group : groups_) {
        group.join(period_->end() - period_->measuringFrom());
    }
}

void WorkerPool::throwIfBrokenDown() const {
    backend_.throwIfDown();
    for (const WorkerGroup& group : groups_) {
        if (const std::optional<Breakdown> breakdown = group.breakdown()) {
            const std::string message =
                sqlite::describe(breakdown->code) + " in the operation \"" + breakdown->operation + '"';
            if (sqlite::isForeign(breakdown->code)) {
                backend_.throwIfDying();
                throw std::runtime_error(message);
            }
            throw sqlite::Error(breakdown->code, message);
        }
    }
}

std::vector<GroupSample> WorkerPool::drain(TimePoint now) {
    std::vector<GroupSample> samples;
    samples.reserve(groups_.size());
    for (WorkerGroup& group : groups_) {
        samples.push_back(group.drain(now, now - period_->measuringFrom()));
    }
    return samples;
}

void WorkerPool::discardObservations(TimePoint now) {
    if (probe()) {
        probe()->takeCheckpoints(now);
        for (WorkerGroup& group : groups_) {
            group.discardObservations(now);
        }
    }
}

bool WorkerPool::through() const {
    return std::ranges::all_of(groups_, &WorkerGroup::through);
}

std::vector<Check> WorkerPool::check(const JobMonitor& monitor) {
    for (WorkerGroup& group : groups_) {
        group.skipCheckpointOnClose();
    }
    disconnect();
    return backend_.check(monitor);
}

} // namespace pragmascope
