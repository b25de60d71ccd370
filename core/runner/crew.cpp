#include "core/runner/crew.h"

#include <algorithm>
#include <utility>

namespace pragmascope {
Crew::Crew(Backend& backend, const TrialSpec& trial, const GatewayMaker& makeGateway) : backend_(backend) {
    while (groups_.size() < trial.workload.groups.size()) {
        groups_.emplace_back(backend, groups_.size(), Random(trial.seed, groups_.size()), makeGateway);
    }
}

Crew::~Crew() {
    halt();
    for (WorkerGroup& group : groups_) {
        group.skipCheckpointOnClose();
    }
}

Configured Crew::configure(const Workload& workload) {
    Configured configured = backend_.prepareFor(workload, [this] { disconnect(); });
    workload_ = workload;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        configured.effective.push_back(groups_[i].configure(GroupPlan(workload.groups.at(i), backend_.repertoire())));
    }
    if (probe()) {
        probe()->planLanes();
    }
    return configured;
}

void Crew::disconnect() {
    for (WorkerGroup& group : groups_) {
        group.disconnect();
    }
}

void Crew::truncateWal() {
    backend_.truncateWal([this] { configure(Workload(workload_)); });
}

const Stint& Crew::start(Duration warmup, std::optional<Duration> duration) {
    discardObservations(Clock::now());
    stint_ = std::make_unique<Stint>();
    working_ = true;
    int workers = 0;
    int paced = 0;
    try {
        for (WorkerGroup& group : groups_) {
            group.start(*stint_, paced);
            paced += group.paced() ? 1 : 0;
            workers += group.threadsStarted();
        }
    } catch (const std::system_error& error) {
        throw std::runtime_error(std::string("cannot start so many threads: ") + error.what());
    }
    stint_->release(workers, warmup, duration);
    return *stint_;
}

void Crew::halt() {
    if (!std::exchange(working_, false)) {
        return;
    }
    stint_->endNow();
    int workers = 0;
    for (WorkerGroup& group : groups_) {
        group.wake();
        workers += group.threadsStarted();
    }
    // Again and again, since SQLite forgets an interrupt that comes between two statements.
    while (!stint_->awaitDepartures(workers, 20ms)) {
        for (WorkerGroup& group : groups_) {
            group.interrupt();
        }
    }
    for (WorkerGroup& group : groups_) {
        group.join(stint_->end() - stint_->measuringFrom());
    }
}

void Crew::throwIfBrokenDown() const {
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

std::vector<GroupSample> Crew::drain(TimePoint now) {
    std::vector<GroupSample> samples;
    samples.reserve(groups_.size());
    for (WorkerGroup& group : groups_) {
        samples.push_back(group.drain(now, now - stint_->measuringFrom()));
    }
    return samples;
}

void Crew::discardObservations(TimePoint now) {
    if (probe()) {
        probe()->takeCheckpoints(now);
        for (WorkerGroup& group : groups_) {
            group.discardObservations(now);
        }
    }
}

bool Crew::through() const {
    return std::ranges::all_of(groups_, &WorkerGroup::through);
}

std::vector<Check> Crew::check(const JobMonitor& monitor) {
    for (WorkerGroup& group : groups_) {
        group.skipCheckpointOnClose();
    }
    disconnect();
    return backend_.check(monitor);
}

} // namespace pragmascope
