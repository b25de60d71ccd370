#include "core/runner/sqlite_executor.h"

#include <sqlite3.h>

namespace pragmascope {

void SqliteExecutor::execute(std::span<Request> requests, Waiter& waiter) {
    const BusyPolicy& policy = plan_.spec.busy;
    Duration waited{};
    Outcome outcome = attempt(requests, waiter, waited);
    Duration delay = policy.retryDelay;
    for (int retries = 0; retries < policy.retries && sqlite::isBusy(outcome.code); ++retries) {
        const TimePoint asleep = Clock::now();
        if (!waiter.waitToRetry(delay)) {
            break;
        }
        waited += Clock::now() - asleep;
        delay = std::min<Duration>(2 * delay, 24h);
        outcome = attempt(requests, waiter, waited);
    }
    for (Request& request : requests) {
        request.outcome = outcome;
        request.waited = waited;
    }
    Request& last = requests.back();
    last.committed = outcome.succeeded() && plan_.spec.mix[last.part].activity == Activity::Write;
}

Outcome SqliteExecutor::attempt(std::span<Request> requests, Waiter& waiter, Duration& waited) {
    if (plan_.spec.connection != ConnectionMode::PerOperation) {
        const Outcome outcome = session_->attempt(requests, waiter);
        waited += session_->takeTimeWaited();
        return outcome;
    }
    Outcome outcome;
    try {
        open();
        session_->configureFor(requests, waiter);
        outcome = session_->attempt(requests, waiter);
    } catch (const sqlite::Error& error) {
        outcome = {error.code(), Step::Open};
    }
    waited += session_ ? session_->takeTimeWaited() : 0s;
    close();
    return outcome;
}

void SqliteExecutor::interrupt() {
    const std::scoped_lock lock(sessionChange_);
    if (session_) {
        sqlite3_interrupt(session_->connection().handle());
    }
}

PragmaList SqliteExecutor::configure() {
    if (!session_) {
        open();
    }
    PragmaList effective = session_->configure();
    if (plan_.spec.connection == ConnectionMode::PerOperation) {
        close();
    }
    return effective;
}

void SqliteExecutor::skipCheckpointOnClose() {
    if (session_) {
        session_->connection().skipCheckpointOnClose();
    }
}

void SqliteExecutor::open() {
    auto opened = std::make_unique<Session>(database_, plan_);
    const std::scoped_lock lock(sessionChange_);
    session_ = std::move(opened);
}

void SqliteExecutor::close() {
    std::unique_ptr<Session> closing; // After the lock is released: the last to close checkpoints, which takes long.
    const std::scoped_lock lock(sessionChange_);
    closing = std::move(session_);
}

} // namespace pragmascope
