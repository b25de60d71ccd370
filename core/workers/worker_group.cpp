#include "core/workers/worker_group.h"

#include "core/support/grown_heap.h"

#include <algorithm>
#include <utility>

namespace pragmascope {

std::vector<PragmaList> WorkerGroup::configure(GroupPlan plan) {
    gateway_.reset();
    if (plan.spec.connection != plan_.spec.connection) {
        disconnect();
    }
    plan_ = std::move(plan);
    workers_.resize(plan_.spec.threads);
    for (auto& worker : workers_) {
        if (!worker) {
            worker = std::make_unique<Worker>(plan_, Random(seeds_.next()), probe_ != nullptr);
        }
    }
    const auto queuedParts = std::ranges::count(plan_.parts, true, &GroupPlan::Part::queued);
    const std::size_t connections =
        (queuedParts < std::ssize(plan_.parts) ? workers_.size() : 0) + (queuedParts ? 1 : 0);
    queue_.reset();
    executors_.resize(std::min(executors_.size(), connections));
    while (executors_.size() < connections) {
        executors_.push_back(backend_.connect(plan_));
    }
    for (int place = 0; probe_ && place < std::ssize(executors_); ++place) {
        const bool isTheQueue = queuedParts > 0 && place + 1 == std::ssize(executors_);
        executors_[place]->probe()->identify(connectionId(index_, isTheQueue ? placeOfTheQueue : place),
                                             plan_.spec.does(Activity::Write));
    }
    if (queuedParts > 0) {
        queue_.emplace(*executors_.back(), plan_);
    }
    std::vector<PragmaList> answers;
    for (const auto& executor : executors_) {
        if (PragmaList answer = executor->configure(); std::ranges::count(answers, answer) == 0) {
            answers.push_back(std::move(answer));
        }
    }
    if (plan_.spec.transport != Transport::Direct) {
        std::vector<Executors> behind(workers_.size());
        for (std::size_t worker = 0; worker < behind.size(); ++worker) {
            behind[worker] = executorsOf(worker);
        }
        gateway_ = makeGateway_(plan_, behind);
    }
    return answers;
}

Executors WorkerGroup::executorsOf(std::size_t worker) {
    if (gateway_) {
        return {&gateway_->executorFor(worker), &gateway_->executorFor(worker)};
    }
    const std::size_t ownExecutors = executors_.size() - (queue_ ? 1 : 0);
    return {worker < ownExecutors ? executors_[worker].get() : nullptr, queue_ ? &*queue_ : nullptr};
}

void WorkerGroup::disconnect() {
    gateway_.reset();
    queue_.reset();
    executors_.clear();
}

void WorkerGroup::skipCheckpointOnClose() {
    for (const auto& executor : executors_) {
        executor->skipCheckpointOnClose();
    }
}

void WorkerGroup::start(MeasuringPeriod& period, int pacedBefore, std::int64_t heapLimit) {
    schedule_.reset();
    drainedResting_ = {};
    if (plan_.spec.idle()) {
        return;
    }
    schedule_ = std::make_unique<Schedule>(plan_.spec.pace, plan_.spec.threads, seeds_.next(), pacedBefore);
    const std::int64_t heapBytes = writingThreads() > 0 ? std::min(heapLimit, executors_.back()->roomInCache()) : 0;
    for (std::size_t index = 0; index < workers_.size(); ++index) {
        const Executors executors = executorsOf(index);
        threads_.emplace_back([&period, &schedule = *schedule_, &worker = *workers_[index], executors, heapBytes] {
            const GrownHeap heap(heapBytes);
            worker.work(period, schedule, executors);
        });
    }
}

void WorkerGroup::wake() {
    for (const auto& worker : workers_) {
        worker->wake();
    }
}

void WorkerGroup::interrupt() {
    for (const auto& executor : executors_) {
        executor->interrupt();
    }
}

void WorkerGroup::join(Duration measured) {
    threads_.clear();
    for (const auto& executor : executors_) {
        executor->reportCache();
    }
    undrained_.workers.clear();
    for (const auto& worker : workers_) {
        undrained_.workers.push_back(worker->takeCounts());
    }
    undrained_.tally.backlog = schedule_ ? schedule_->backlog(measured) : 0;
}

GroupSample WorkerGroup::drain(TimePoint now, Duration measured) {
    GroupSample sample = std::exchange(undrained_, {});
    sample.operations.resize(plan_.parts.size());
    for (const auto& worker : workers_) {
        for (std::size_t part = 0; part < plan_.parts.size(); ++part) {
            sample.operations[part] += worker->drain(part);
        }
        sample.oldestInFlight = std::max(sample.oldestInFlight, worker->ageInFlight(now));
    }
    for (std::size_t part = 0; part < plan_.parts.size(); ++part) {
        for (Failures& kind : sample.operations[part].failures) {
            kind.message = plan_.parts[part].operation->messageFor(kind.code);
        }
        if (probe_) {
            sample.operations[part].probe = drainProbe(part);
        }
        sample.tally += sample.operations[part];
    }
    if (probe_) {
        *sample.tally.probe += drainProbe(now);
    }
    if (sample.operations.size() == 1) {
        sample.operations.clear();
    }
    const Duration resting = schedule_ ? schedule_->restingWithin(measured) : 0s;
    sample.resting = resting - std::exchange(drainedResting_, resting);
    return sample;
}

std::int64_t WorkerGroup::drainWarmup() {
    std::int64_t ended = 0;
    for (const auto& worker : workers_) {
        ended += worker->drainWarmup();
    }
    return ended;
}

void WorkerGroup::discardObservations(TimePoint now) {
    for (std::size_t part = 0; part < plan_.parts.size(); ++part) {
        drainProbe(part);
    }
    drainProbe(now);
}

ProbeTally WorkerGroup::drainProbe(TimePoint now) {
    ProbeTally total;
    for (const auto& worker : workers_) {
        total += worker->drainLedger(now);
    }
    for (const auto& executor : executors_) {
        total += {executor->probe()->drainShared(now)};
    }
    return total;
}

ProbeTally WorkerGroup::drainProbe(std::size_t part) {
    ProbeTally total;
    for (const auto& executor : executors_) {
        total += {executor->probe()->drain(part)};
    }
    return total;
}

std::optional<Breakdown> WorkerGroup::breakdown() const {
    for (const auto& worker : workers_) {
        if (auto breakdown = worker->breakdown()) {
            return breakdown;
        }
    }
    return std::nullopt;
}

} // namespace pragmascope
