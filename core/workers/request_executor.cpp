#include "core/workers/request_executor.h"

#include "core/workers/application_work.h"

#include <memory>
#include <utility>

namespace pragmascope {

void RequestExecutor::execute(std::span<Request> requests, Waiter& waiter) {
    const TimePoint began = Clock::now();
    waitedForPool_ = {};
    // The others would wait for ever for a connection that an exception had kept from them.
    const auto giveBack = [](RequestExecutor* self) {
        if (self->borrowed_) {
            self->pool_->giveBack(*std::exchange(self->borrowed_, nullptr));
        }
    };
    const std::unique_ptr<RequestExecutor, decltype(giveBack)> returnsItsConnection(this, giveBack);
    Request& first = requests.front();
    if (plan_.parts[first.part].steps.empty()) {
        runTransaction(requests, waiter);
    } else {
        runSteps(first, waiter);
    }
    if (first.outcome.succeeded()) {
        keepACoreBusy(plan_.spec.work * std::ssize(requests), waiter);
    }
    for (Request& request : requests) {
        request.service = request.service ? *request.service + plan_.spec.work : Clock::now() - began - waitedForPool_;
    }
}

void RequestExecutor::runSteps(Request& request, Waiter& waiter) {
    const std::vector<std::size_t>& steps = plan_.parts[request.part].steps;
    Random seeds(request.seed);
    for (const std::size_t& part : steps) {
        Request step{.part = part,
                     .seed = seeds.next(),
                     .serial = plan_.parts[part].operation->takeSerial(),
                     .reader = request.reader,
                     .anotherStepFollows = request.anotherStepFollows || &part != &steps.back()};
        if (plan_.parts[part].steps.empty()) {
            runTransaction({&step, 1}, waiter);
        } else {
            runSteps(step, waiter);
        }
        request.outcome = step.outcome;
        request.conflict = step.conflict;
        request.begun = step.begun || &part != &steps.front();
        request.waited += step.waited;
        request.commits += step.commits;
        if (!step.outcome.succeeded()) {
            return;
        }
        request.rows.returned += step.rows.returned;
        request.rows.changed += step.rows.changed;
        request.transactionWrote = request.transactionWrote || step.transactionWrote;
        ++state_.stepsAcknowledged[part].successes;
        state_.stepsAcknowledged[part].rows += step.changedByLastStatement;
    }
}

void RequestExecutor::runTransaction(std::span<Request> requests, Waiter& waiter) {
    Executor* executor = behind_.own;
    if (plan_.parts[requests.front().part].queued) {
        executor = behind_.queue;
    } else if (pool_) {
        if (!borrowed_) {
            const TimePoint asked = Clock::now();
            borrowed_ = &pool_->take();
            waitedForPool_ = Clock::now() - asked;
        }
        executor = borrowed_;
    }
    if (waiter.sleep(0s)) {
        executor->execute(requests, waiter);
        return;
    }
    for (Request& request : requests) {
        request.outcome.code = cutShort;
        request.begun = false;
    }
}

} // namespace pragmascope
